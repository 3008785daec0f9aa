"""The result desk: a round's boards, and entering their results."""

from starlette.responses import Response

from commands.actions.results import as_result, enter_result
from commands.web.console.answers import console_routes
from commands.web.roles import Role
from commands.web.visit import Visit
from ledger import events
from ledger.errors import Conflict
from ledger.log import Log
from ledger.state import Game
from projections.lookup import find_game, number_in
from projections.pairings import pairings

routes = console_routes()


@routes.get("/round", Role.RESULTS)
def boards(visit: Visit) -> Response:
    """One section's round, or the latest of every section. A round that is not there gives the latest."""
    state, hall, wanted = visit.state, visit.flag("hall"), visit.number("round")
    sections = [each for each in state.sections.values() if not each.finished] if hall else [visit.section]
    shown = [(each, each.rounds[min(wanted or 0, len(each.rounds)) - 1]) for each in sections if each.rounds]
    games = [game for _, round_ in shown for game in state.games_of(round_)]
    waiting = sum(game.result is None for game in games)
    # Hundreds of boards, drawn anew for every desk after every result, would keep the laptop busy.
    if waiting and (entered := _only_entered_since(visit.log, visit.text("seen"))):
        fresh = [game for game in games if game.id in entered]
        return visit.render("console/boards_news.html", fresh=fresh, games=games, waiting=waiting)
    listings = [pairings(state, section, round_.number) for section, round_ in shown]
    return visit.render("console/boards.html", listings=listings, hall=hall, games=games, waiting=waiting)


def _only_entered_since(log: Log, fingerprint: str) -> set[int]:
    """The games that got a result since a fingerprint, if nothing else on a pairing list has changed."""
    seq, state = number_in(fingerprint.partition("-")[0]), log.state
    if not seq or seq > log.seq or log.until(seq).fingerprint != fingerprint:
        return set()
    entered = set()
    for event in (entry.event for entry in log.entries[seq:]):
        if not isinstance(event, events.ResultEntered) or not (game := state.games.get(event.game)):
            return set()
        if event.result.provisional or game.reports or game.round < len(state.sections[game.section].rounds):
            return set()
        entered.add(game.id)
    return entered


@routes.post("/results", Role.RESULTS)
def result(visit: Visit) -> Response:
    """A result is aimed at a game's id, which a round that is paired anew does not have."""
    id_, typed = visit.required_number("game"), visit.text("result")
    try:
        receipt = visit.desk.do(
            enter_result,
            id_,
            typed,
            visit.text("reason"),
            provisional=visit.flag("provisional"),
            replacing=visit.text("replacing") if "replacing" in visit.form else None,
        )
    except Conflict:
        game = find_game(visit.state, id_)
        if not visit.is_htmx or visit.flag("return") or not game.result:
            raise
        return _clash(visit, game, typed)
    if visit.is_htmx and not visit.flag("return"):
        return visit.render(
            "console/entered.html", receipt=receipt, paired=receipt.events(events.RoundPaired)
        )
    return visit.redirect(visit.url("console.game", game=id_), "The result is saved.", receipt)


def _clash(visit: Visit, game: Game, typed: str) -> Response:
    """Both results, who entered the first, and the choice between them."""
    changes = (
        entry
        for entry in reversed(visit.log.entries[game.entered :])
        if isinstance(entry.event, events.ResultCorrected) and entry.event.game == game.id
    )
    theirs = next(changes, visit.log.entries[game.entered - 1])
    mine = as_result(visit.state, game, typed)
    return visit.render("console/clash.html", status=409, game=game, theirs=theirs, mine=mine)
