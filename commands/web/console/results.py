"""The result desk: a round's boards, and entering their results."""

from starlette.responses import Response

from commands.actions.results import as_result, enter_result
from commands.web.console.answers import console_routes
from commands.web.roles import Role
from commands.web.visit import Visit
from ledger import events
from ledger.errors import Conflict
from ledger.state import Game
from projections.lookup import find_game
from projections.pairings import pairings

routes = console_routes()


@routes.get("/round", Role.RESULTS)
def boards(visit: Visit) -> Response:
    """One section's round, or the latest of every section. A round that is not there gives the latest."""
    state, hall, wanted = visit.state, visit.flag("hall"), visit.number("round")
    sections = [each for each in state.sections.values() if not each.finished] if hall else [visit.section]
    listings = [
        pairings(state, each, min(wanted, len(each.rounds)) if wanted else None)
        for each in sections
        if each.rounds
    ]
    return visit.render("console/boards.html", listings=listings, hall=hall)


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
