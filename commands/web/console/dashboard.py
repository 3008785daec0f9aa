"""The dashboard: where each section stands, and the next thing to do."""

from heapq import nlargest

from starlette.responses import Response

from commands.web.console.answers import console_routes
from commands.web.roles import Role
from commands.web.visit import Visit
from projections.status import next_round, section_status

routes = console_routes()
RECENT_RESULTS = 6


@routes.get("", Role.RESULTS)
def dashboard(visit: Visit) -> Response:
    state = visit.state
    played = (game for game in state.games.values() if game.result)
    return visit.render(
        "console/dashboard.html",
        statuses=[section_status(state, section) for section in state.sections.values()],
        next_round=next_round,
        recent=nlargest(RECENT_RESULTS, played, key=lambda game: game.entered),
    )
