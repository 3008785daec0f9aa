"""Print sheets and exports."""

from starlette.responses import HTMLResponse, Response

from commands.web.console.answers import console_routes
from commands.web.roles import Role
from commands.web.visit import Visit
from ledger.state import Section
from projections.exports import chat, sheets, spreadsheets
from projections.exports.case_file import render_case_file
from projections.exports.contents import BEST_OF_A_CLUB
from projections.exports.jsonl import export_jsonl
from projections.exports.pages import STYLE_HASH
from projections.exports.trf.export import export_trf

routes = console_routes()
# A printout is one file with its style and its pictures inside, and runs no script.
_PAPER_POLICY = (
    f"default-src 'none'; style-src 'sha256-{STYLE_HASH}'; "
    "img-src data:; form-action 'none'; base-uri 'none'; frame-ancestors 'none'"
)


@routes.get("/paper", Role.RESULTS)
def paper(visit: Visit) -> Response:
    return visit.render("console/paper.html", sheets=sheets.SHEETS)


@routes.get("/sheet", Role.RESULTS)
def sheet(visit: Visit) -> Response:
    """To print or, with `format`, as a spreadsheet."""
    log, name, round_ = visit.log, visit.text("name", "pairings"), visit.number("round")
    best = visit.number("best") or BEST_OF_A_CLUB
    write = {"csv": spreadsheets.to_csv, "xlsx": spreadsheets.to_xlsx}.get(kind := visit.text("format"))
    if write is None:
        return printout(sheets.render_sheet(log, name, _sections(visit), round_, best=best))
    tables = sheets.tables_of(log, name, _sections(visit), round_, best=best)
    return visit.download(f"{visit.name}-{name}.{kind}", write(tables, log.fingerprint))


@routes.get("/chat", Role.RESULTS)
def chat_text(visit: Visit) -> Response:
    write = chat.standings_text if visit.text("name") == "standings" else chat.pairings_text
    return visit.render("console/chat.html", text=write(visit.log, visit.section, visit.number("round")))


@routes.get("/trf", Role.ARBITER)
def trf(visit: Visit) -> Response:
    section = visit.section
    report = export_trf(
        visit.log, section, edition=16 if visit.text("edition") == "16" else 26, public=visit.flag("public")
    )
    part = f"-{section.name}" if len(visit.state.sections) > 1 else ""
    return visit.download(f"{visit.name}{part}.trf", report.encode())


@routes.get("/export", Role.ARBITER)
def export_log(visit: Visit) -> Response:
    """Always the whole log: a part of one may end inside a command, and could not be imported."""
    log, part = (visit.now.public(), "-public") if visit.flag("public") else (visit.now, "")
    return visit.download(f"{visit.name}{part}.jsonl", b"".join(export_jsonl(log)))


@routes.get("/disputes/{dispute:int}/case-file", Role.ARBITER)
def case_file(visit: Visit, dispute: int) -> Response:
    return printout(render_case_file(visit.log, dispute))


def _sections(visit: Visit) -> list[Section]:
    return list(visit.state.sections.values()) if visit.flag("all") else [visit.section]


def printout(page: str) -> Response:
    return HTMLResponse(page, headers={"Content-Security-Policy": _PAPER_POLICY})
