"""Adding many players, from pasted lines or a file, with a preview."""

from collections import Counter

from starlette.responses import Response

from commands.actions.roster import import_players
from commands.importers.roster import Roster, read_roster
from commands.importers.roster.fields import DateOrder
from commands.web.console.answers import console_routes
from commands.web.console.fields import chosen, optional
from commands.web.roles import Role
from commands.web.visit import Visit
from ledger import limits
from ledger.errors import Refused
from ledger.events import PlayerRegistered
from ledger.text import counted
from projections.table import Table

routes = console_routes()
BY_CATEGORY = "category"
ROWS_SHOWN = 200
_HEADINGS = {
    "row": "Row",
    "name": "Name",
    "title": "Title",
    "rating": "Rating",
    "local_rating": "Local rating",
    "club": "Club",
    "federation": "Federation",
    "category": "Category",
    "born": "Born",
    "sex": "Sex",
    "fide_id": "FIDE id",
    "national_id": "National id",
    "seed": "Seed",
}


@routes.get("/bulk", Role.ARBITER)
def bulk(visit: Visit) -> Response:
    return visit.render("console/bulk.html", by_category=BY_CATEGORY)


@routes.post("/bulk/preview", Role.ARBITER, upload=limits.ROSTER_BYTES)
def preview_bulk(visit: Visit) -> Response:
    """It is sent as the list is typed, so a problem stands where the preview would."""
    if not visit.upload("file") and not optional(visit, "pasted"):
        return visit.render("console/bulk_preview.html", roster=None, refusal=None)
    try:
        roster, (section, by_category) = roster_sent(visit), _destination(visit)
        receipt = visit.desk.preview(import_players, roster.rows, section=section, by_category=by_category)
    except Refused as refusal:
        return visit.render("console/bulk_preview.html", status=422, roster=None, refusal=refusal)
    sections = receipt.log.state.sections
    return visit.render(
        "console/bulk_preview.html",
        roster=roster,
        table=_table(roster),
        added=Counter(sections[event.section].name for event in receipt.events(PlayerRegistered)),
        notices=receipt.notices,
    )


@routes.post("/bulk", Role.ARBITER, upload=limits.ROSTER_BYTES)
def add_many(visit: Visit) -> Response:
    section, by_category = _destination(visit)
    receipt = visit.desk.do(import_players, roster_sent(visit).rows, section=section, by_category=by_category)
    added = receipt.events(PlayerRegistered)
    address = visit.url("console.players", section=added[0].section if added else section)
    return visit.redirect(address, f"{counted(len(added), 'player')} registered.", receipt)


def roster_sent(visit: Visit) -> Roster:
    """The chosen file or, with none, the pasted text."""
    file, columns = visit.upload("file"), optional(visit, "columns")
    return read_roster(
        file.content if file else visit.text("pasted").encode(errors="replace"),
        encoding=optional(visit, "encoding") if file else "utf-8",
        columns=columns.split(",") if columns else None,
        dates=chosen(visit, "dates", DateOrder | None),
    )


def _destination(visit: Visit) -> tuple[int | None, bool | None]:
    return (None, True) if visit.text("into") == BY_CATEGORY else (visit.number("into"), None)


def _table(roster: Roster) -> Table:
    rows = [[getattr(row, field) for field in _HEADINGS] for row in roster.rows[:ROWS_SHOWN]]
    more = len(roster.rows) - len(rows)
    notes = [f"And {counted(more, 'row')} more."] if more else []
    return Table("As it was read", list(_HEADINGS.values()), rows, notes).without_empty(*_HEADINGS.values())
