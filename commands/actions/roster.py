"""Registering a whole list of players."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from commands.actions.players import register, section_for, tidied
from commands.actions.teams import add_members
from commands.actions.tournament import FIRST_SECTION, drop_unused_first_section
from commands.importers.roster import Row
from ledger.draft import Draft
from ledger.errors import Refused
from ledger.facts import Personal, Profile
from ledger.state import Entrant
from ledger.text import counted, folded, listed
from projections.lookup import SectionRef, find_section


def import_players(
    draft: Draft, rows: Sequence[Row], *, section: SectionRef = None, by_category: bool | None = None
) -> None:
    """Register the rows of a roster (see `read_roster`), all or none, leaving out who is registered.

    With `by_category` each category becomes a section. By default the setting of that name decides.
    """
    if by_category is None:
        by_category = section is None and draft.state.settings.by_category
    entries = [(row, tidied(row.profile), row.personal) for row in rows]
    known, unplaced = _registered(draft, entries), []
    for row, profile, personal in entries:
        if row.row in known:
            continue
        try:
            home = section_for(draft, profile, personal, section, by_category)
            register(draft, home, profile, personal)
        except Refused as refusal:
            raise Refused(f"Row {row.row}: {refusal} Nothing was imported.") from None
        if by_category and not row.category and home.name == FIRST_SECTION:
            unplaced.append(row.row)
    if by_category:
        drop_unused_first_section(draft)
    if unplaced:
        draft.notice(f"No category in row {listed(unplaced)}: put in the section {FIRST_SECTION}.")
    if known:
        draft.notice(
            f"{counted(len(known), 'player')} registered already, and left as before: row {listed(sorted(known))}."
        )
    for row, profile, _ in entries:
        if row.row in known and (entrant := known[row.row]).profile != profile:
            draft.notice(
                f"Row {row.row} differs from {entrant.name} as registered. See `swiss player amend {entrant.id}`."
            )
    _warn_of_repeats(draft, entries)


def import_teams(draft: Draft, rows: Sequence[Row], *, section: SectionRef = None) -> None:
    """Register fixed teams from a list of players in board order, whose clubs are their teams."""
    if strays := [row.row for row in rows if not row.club]:
        raise Refused(
            f"Row {listed(strays)} names no team. Give each player's in a column headed Club. "
            "A list of teams without their players goes in with `swiss player import`."
        )
    home, squads = find_section(draft.state, section), defaultdict(list)
    for row in rows:
        squads[folded(row.club or "")].append(row)
    teams = {folded(team.name): team.id for team in draft.state.entrants_of(home)}
    for key, squad in squads.items():
        team = teams.get(key) or register(draft, home, tidied(Profile(name=squad[0].club or "")), Personal())
        add_members(draft, team, [(row.profile, row.personal) for row in squad])


def _registered(draft: Draft, entries: Sequence[tuple[Row, Profile, Personal]]) -> dict[int, Entrant]:
    """The rows that stand for somebody registered. Namesakes are told apart, and each is matched once."""
    candidates: dict[str, list[Entrant]] = defaultdict(list)
    for entrant in draft.state.entrants.values():
        for key in _keys(entrant.profile):
            candidates[key].append(entrant)
    found: dict[int, Entrant] = {}
    taken: set[int] = set()
    for exact in (True, False):
        for row, profile, personal in entries:
            free = (each for key in _keys(profile) for each in candidates[key] if each.id not in taken)
            for entrant in free if row.row not in found else ():
                born = draft.personal(entrant.personal).born
                if (
                    (entrant.profile, born) == (profile, personal.born)
                    if exact
                    else _same(entrant, born, row)
                ):
                    found[row.row] = entrant
                    taken.add(entrant.id)
                    break
    return found


def _keys(profile: Profile) -> list[str]:
    name = " ".join(sorted(folded(profile.name).replace(",", " ").split()))
    return [f"FIDE {profile.fide_id}", name] if profile.fide_id else [name]


def _same(entrant: Entrant, born: str | None, row: Row) -> bool:
    """Whether a namesake is the same person. An id or a birth date decides; failing both, the club."""
    profile = entrant.profile
    for old, new in ((profile.fide_id, row.fide_id), (profile.national_id, row.national_id)):
        if old and new:
            return old == new
    if born and row.born:
        return born.startswith(row.born) or row.born.startswith(born)
    return not (profile.club and row.club) or folded(profile.club) == folded(row.club)


def _warn_of_repeats(draft: Draft, entries: Sequence[tuple[Row, Profile, Personal]]) -> None:
    rows = defaultdict(list)
    for row, profile, personal in entries:
        rows[replace(profile, name=folded(profile.name), club=folded(profile.club or "")), personal].append(
            row
        )
    for alike in rows.values():
        if len(alike) > 1:
            draft.notice(
                f"Rows {listed(row.row for row in alike)} are alike ({alike[0].name}), and each counts as a player. "
                "If they are one person, use `swiss player remove`."
            )
