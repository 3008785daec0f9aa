"""Inside one match: its veto, and its games or boards."""

from typing import NamedTuple

from ledger import veto
from ledger.results import Leg
from ledger.state import Game, Tournament
from ledger.text import listed
from projections.table import Cell, Table


class LegRow(NamedTuple):
    number: int
    first: str | None  # Fixed teams: the member on this board. None for an empty one.
    second: str | None
    map: str | None
    leg: Leg | None


def leg_rows(state: Tournament, game: Game) -> list[LegRow]:
    """A row for each board of a team match, or each game of a series that is or may yet be played."""
    section, legs = state.sections[game.section], dict(game.legs)
    planned = (
        section.settings.team_size
        if section.settings.teams == "fixed"
        else section.games_in_match(game.round)
    )
    teams = (state.entrants[id_] for id_ in (game.seats.white, game.seats.black))
    members: dict[int | None, str] = {
        member.id: member.profile.name for team in teams for member in team.members
    }
    first, second = (dict(enumerate(lineup, 1)) for lineup in game.lineups)
    maps = dict(enumerate(veto.maps_to_play(section, game), 1))
    rows = []
    for number in range(1, max([planned, *legs]) + 1):
        leg, names = legs.get(number), (members.get(side.get(number)) for side in (first, second))
        rows.append(LegRow(number, next(names), next(names), leg.map if leg else maps.get(number), leg))
    return rows


def match_tables(state: Tournament, game: Game) -> list[Table]:
    section = state.sections[game.section]
    first, second = (state.entrants[id_].name for id_ in (game.seats.white, game.seats.black))
    rows: list[list[Cell]] = []
    for number, one, other, map_, leg in leg_rows(state, game):
        score = "–" if leg is None else "-".join(map(str, leg.score)) if leg.score else str(leg.result)
        rows.append([number, map_, one, score, other])
    headings = ("Board" if section.settings.teams == "fixed" else "Game", "Map", "Side A", "Result", "Side B")
    title = f"Match {game}: {first} {game.result or '–'} {second}"
    tables = [Table(title, headings, rows).without_empty("Map", "Side A", "Side B")]
    if section.settings.maps:
        steps: list[list[Cell]] = [
            [n, state.entrants[step.player].name, step.action, step.choice]
            for n, step in enumerate(game.veto, 1)
        ]
        step, left = veto.next_step(section, game), listed(veto.maps_left(section, game), most=30)
        notes = (
            [f"Next: {state.entrants[step.player].name} to {step.action}. Left: {left}."]
            if step and not game.result
            else []
        )
        tables.append(Table("Veto", ("Step", "Side", "Action", "Choice"), steps, notes))
    return tables
