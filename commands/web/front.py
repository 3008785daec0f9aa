"""The front page, and the question whether a ledger has moved."""

from starlette.responses import PlainTextResponse, Response

from commands.web.roles import Role
from commands.web.routing import Routes
from commands.web.visit import Visit
from ledger.errors import StoreError
from ledger.state import Tournament

routes = Routes("front")


@routes.get("/", Role.ANYONE)
def home(visit: Visit) -> Response:
    shelf = visit.site.shelf

    def state_of(name: str) -> Tournament | None:
        try:
            return shelf.open(name).log().state
        except StoreError:  # One damaged file must not hide the others.
            return None

    return visit.render("access/home.html", tournaments={name: state_of(name) for name in shelf.names()})


@routes.get("/t/{ledger}/head", Role.ANYONE)
def head(visit: Visit) -> Response:
    return PlainTextResponse(visit.now.fingerprint)
