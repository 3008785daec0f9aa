"""The front page, and the question whether a ledger has moved."""

from starlette.responses import PlainTextResponse, Response

from commands.web.roles import Role
from commands.web.routing import Routes
from commands.web.visit import Visit

routes = Routes("front")


@routes.get("/", Role.ANYONE)
def home(visit: Visit) -> Response:
    return visit.render("access/home.html")


@routes.get("/t/{ledger}/head", Role.ANYONE)
def head(visit: Visit) -> Response:
    return PlainTextResponse(visit.now.fingerprint)
