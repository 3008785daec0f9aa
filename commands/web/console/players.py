"""The list of players, and all that can be done to one."""

from collections.abc import Sequence

from starlette.responses import Response

from commands.actions import byes
from commands.actions import players as actions
from commands.web.console.answers import console_routes
from commands.web.console.fields import chosen, converted, edited, optional
from commands.web.roles import Role
from commands.web.visit import Visit
from ledger.facts import ByeKind, Personal, Profile
from ledger.points import MOST, read_points
from ledger.store.ledger import Receipt
from ledger.text import folded
from projections.lookup import find_player
from projections.numbering import numbering
from projections.player_card import player_cards

routes = console_routes()
_FIELDS = (*Profile.__struct_fields__, *Personal.__struct_fields__)
_NUMBERS = ("rating", "local_rating", "seed")


@routes.get("/players", Role.RESULTS)
def players(visit: Visit) -> Response:
    """A section's players or, in a search, those of any section who have each word in a field."""
    state, words = visit.state, folded(visit.text("q")).split()
    sections = state.sections.values() if words else [visit.section]
    rows = []
    for section in sections:
        for number, id_ in enumerate(numbering(state, section), 1):
            profile = state.entrants[id_].profile
            fields = (profile.name, profile.club, profile.federation, profile.fide_id, profile.category)
            known = folded(" ".join(filter(None, fields)))
            if all(word in known for word in words):
                rows.append((number, state.entrants[id_]))
    return visit.render("console/players.html", rows=rows, searching=bool(words))


@routes.get("/players/{player:int}", Role.RESULTS)
def player(visit: Visit, player: int) -> Response:
    entrant = find_player(visit.state, player)
    section = visit.state.sections[entrant.section]
    return visit.render(
        "console/player.html",
        entrant=entrant,
        section=section,
        personal=visit.log.personal(entrant.personal),
        card=player_cards(visit.state, section).get(player),
        seated={id_ for game in visit.state.games.values() for lineup in game.lineups for id_ in lineup},
        requests=sorted((round_, kind) for (id_, round_), kind in section.requests.items() if id_ == player),
    )


@routes.post("/players", Role.ARBITER)
def add_player(visit: Visit) -> Response:
    typed = _typed(visit, _FIELDS)
    private = {key: typed.pop(key, None) for key in Personal.__struct_fields__}
    profile, personal = converted(typed, Profile, "the player"), converted(private, Personal, "the player")
    missed = chosen(visit, "missed", ByeKind | None)
    receipt = visit.desk.do(
        actions.add_player, profile, personal, section=visit.number("into"), missed_rounds=missed
    )
    state = receipt.log.state
    added = state.entrants[state.last.player]
    address = visit.url("console.players", section=added.section, adding=1)
    return visit.redirect(address, f"{added.name} is registered.", receipt)


@routes.post("/players/{player:int}", Role.ARBITER)
def amend_player(visit: Visit, player: int) -> Response:
    receipt = visit.desk.do(
        actions.amend_player, player, _typed(visit, edited(visit, _FIELDS)), visit.text("reason")
    )
    return _back(visit, player, receipt, "is saved" if receipt.entries else "is unchanged")


@routes.post("/players/{player:int}/bye", Role.ARBITER)
def request_bye(visit: Visit, player: int) -> Response:
    kind, round_ = chosen(visit, "kind", ByeKind), visit.required_number("round")
    receipt = visit.desk.do(byes.request_bye, player, kind, round_=round_, reason=visit.text("reason"))
    return _back(visit, player, receipt, f"has a {kind} bye in round {round_}")


@routes.post("/players/{player:int}/cancel-bye", Role.ARBITER)
def cancel_bye(visit: Visit, player: int) -> Response:
    round_ = visit.required_number("round")
    receipt = visit.desk.do(byes.cancel_bye, player, round_=round_, reason=visit.text("reason"))
    return _back(visit, player, receipt, f"no longer has a bye in round {round_}")


@routes.post("/players/{player:int}/score-bye", Role.ARBITER)
def score_bye(visit: Visit, player: int) -> Response:
    points, round_ = read_points(visit.text("points")), visit.required_number("round")
    receipt = visit.desk.do(byes.score_bye, player, points, visit.text("reason"), round_=round_)
    return _back(visit, player, receipt, f"gets {points} for the bye in round {round_}")


@routes.post("/players/{player:int}/withdraw", Role.ARBITER)
def withdraw(visit: Visit, player: int) -> Response:
    receipt = visit.desk.do(actions.withdraw_player, player, visit.text("reason"))
    return _back(visit, player, receipt, "has withdrawn")


@routes.post("/players/{player:int}/disqualify", Role.ARBITER)
def disqualify(visit: Visit, player: int) -> Response:
    forfeits = chosen(visit, "forfeits", actions.Forfeits)
    receipt = visit.desk.do(actions.disqualify_player, player, visit.text("reason"), forfeits)
    return _back(visit, player, receipt, "is disqualified")


@routes.post("/players/{player:int}/reinstate", Role.ARBITER)
def reinstate(visit: Visit, player: int) -> Response:
    receipt = visit.desk.do(actions.reinstate_player, player, visit.text("reason"))
    return _back(visit, player, receipt, "is reinstated")


@routes.post("/players/{player:int}/move", Role.ARBITER)
def move(visit: Visit, player: int) -> Response:
    receipt = visit.desk.do(actions.move_player, player, visit.required_number("to"))
    return _back(visit, player, receipt, "is moved")


@routes.post("/players/{player:int}/adjust", Role.ARBITER)
def adjust(visit: Visit, player: int) -> Response:
    points = read_points(visit.text("points"), lowest=-MOST)
    receipt = visit.desk.do(
        actions.adjust_points, player, points, visit.text("reason"), round_=visit.number("round")
    )
    return _back(visit, player, receipt, f"has a {'bonus' if points > 0 else 'penalty'} of {abs(points)}")


@routes.post("/players/{player:int}/remove", Role.ARBITER)
def remove_player(visit: Visit, player: int) -> Response:
    receipt = visit.desk.do(actions.remove_player, player, visit.text("reason"))
    name = receipt.log.index.names[player]
    return visit.redirect(visit.url("console.players"), f"{name} is off the list.", receipt)


def _typed(visit: Visit, fields: Sequence[str]) -> dict[str, object]:
    """An empty field is None, but for the name, which the rules then ask for."""
    typed: dict[str, object] = {
        key: visit.number(key) if key in _NUMBERS else optional(visit, key) for key in fields
    }
    return typed | {"name": visit.text("name")} if "name" in fields else typed


def _back(visit: Visit, player: int, receipt: Receipt, what: str) -> Response:
    entrant = receipt.log.state.entrants[player]
    address = visit.url("console.player", player=player, section=entrant.section)
    return visit.redirect(address, f"{entrant.name} {what}.", receipt)
