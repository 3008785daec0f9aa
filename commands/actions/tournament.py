"""Setting up: the tournament, its sections and their settings."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec.structs import replace

from ledger import events
from ledger.draft import Draft
from ledger.errors import Refused
from ledger.facts import Details, KeepApart
from ledger.overrides import override
from ledger.settings import Settings
from ledger.state import Section
from ledger.text import listed, tidy
from projections import tiebreaks
from projections.lookup import (
    PlayerRef,
    SectionRef,
    chosen_sections,
    find_player,
    find_section,
    section_called,
)

FIRST_SECTION = "Main"


def create_tournament(
    draft: Draft,
    name: str,
    preset: str | Settings = "chess",
    settings: Mapping[str, object] | None = None,
    *,
    seed: int | None = None,
    details: Details | None = None,
) -> None:
    """Start a tournament with one section. `settings` override the preset's. With no seed, one is drawn."""
    resolved = _resolved(draft, _preset(preset), settings or {})
    if seed is None:
        seed = int.from_bytes(draft.random("seed")[:4], "big")
    draft.record(
        events.TournamentCreated(name=tidy(name), seed=seed, settings=resolved, details=details or Details())
    )
    draft.record(events.SectionCreated(section=1, name=FIRST_SECTION, settings=resolved))


def amend_tournament(draft: Draft, changes: Mapping[str, str | None], reason: str | None = None) -> None:
    """Change the `name`, or any field of `Details`. Empty text removes a detail."""
    state, values = draft.state, {key: tidy(value or "") or None for key, value in changes.items()}
    name = values.pop("name", state.name) or ""
    if unknown := values.keys() - set(Details.__struct_fields__):
        known = listed(["name", *Details.__struct_fields__], last="or")
        raise Refused(f"A tournament has no {min(unknown)!r}. Change its {known}.")
    details = replace(state.details, **values)
    if (name, details) != (state.name, state.details):
        draft.record(events.TournamentAmended(name=name, details=details), reason)
    start, end = details.start or "", details.end or ""
    if end < start and all(re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", day) for day in (start, end)):
        draft.notice(f"The last day, {end}, is before the first, {start}. Check the dates.")


def change_settings(
    draft: Draft, changes: Mapping[str, object], *, section: SectionRef = None, reason: str | None = None
) -> None:
    """Change one section's settings or, with none named, those of every section, present and future."""
    state = draft.state
    if section is None and (new := _resolved(draft, state.settings, changes)) != state.settings:
        draft.record(events.SettingsChanged(section=None, settings=new), reason)
    for each in chosen_sections(state, section):
        if (new := _resolved(draft, each.settings, changes)) != each.settings:
            draft.record(events.SettingsChanged(section=each.id, settings=new), reason)


def add_section(
    draft: Draft,
    name: str,
    settings: Mapping[str, object] | None = None,
    preset: str | Settings | None = None,
) -> None:
    """Add a section. The one that the tournament began with makes way for it, if it was never used."""
    section = create_section(draft, name, settings, preset)
    drop_unused_first_section(draft, but=section)


def rename_section(draft: Draft, section: SectionRef, name: str) -> None:
    found = find_section(draft.state, section)
    if tidy(name) != found.name:
        draft.record(events.SectionRenamed(section=found.id, name=tidy(name)))


def remove_section(draft: Draft, section: SectionRef) -> None:
    """Drop a section that has no players."""
    draft.record(events.SectionRemoved(section=find_section(draft.state, section).id))


def keep_apart(
    draft: Draft,
    players: Sequence[PlayerRef] = (),
    *,
    same: Literal["club", "federation"] | None = None,
    first_round: int = 1,
    last_round: int | None = None,
    section: SectionRef = None,
) -> None:
    """Forbid pairings among these players, or within a club or federation, for some rounds or all."""
    entrants = [find_player(draft.state, player, section) for player in players]
    ids = tuple(each.id for each in entrants)
    apart = KeepApart(players=ids, same=same, first_round=first_round, last_round=last_round)
    for each in chosen_sections(draft.state, entrants[0].section if entrants else section):
        draft.record(events.KeptApart(section=each.id, rule=draft.state.last.rule + 1, apart=apart))


def lift_keep_apart(draft: Draft, rule: int, reason: str) -> None:
    sections = list(draft.state.sections.values())
    section = next((each for each in sections if rule in each.apart), sections[0])
    draft.record(events.KeepApartLifted(section=section.id, rule=rule), reason)


def create_section(
    draft: Draft,
    name: str,
    settings: Mapping[str, object] | None = None,
    preset: str | Settings | None = None,
) -> Section:
    start = draft.state.settings if preset is None else _preset(preset)
    id_ = draft.state.last.section + 1
    draft.record(
        events.SectionCreated(section=id_, name=tidy(name), settings=_resolved(draft, start, settings or {}))
    )
    return draft.state.sections[id_]


def section_for_category(draft: Draft, category: str | None) -> Section:
    """The category's section, made if need be."""
    name = category or FIRST_SECTION
    return section_called(draft.state, name) or create_section(draft, name)


def drop_unused_first_section(draft: Draft, but: Section | None = None) -> None:
    state = draft.state
    first = state.sections.get(1)
    unused = first and first is not but and first.name == FIRST_SECTION and not state.entrants_of(first)
    if first and unused and len(state.sections) > 1:
        for section in [each for each in state.sections.values() if each is not first]:
            for apart in first.apart.values():  # Its rules by club or federation were meant for everybody.
                if apart.same and apart not in section.apart.values():
                    draft.record(events.KeptApart(section=section.id, rule=state.last.rule + 1, apart=apart))
        draft.record(events.SectionRemoved(section=1))


def _preset(preset: str | Settings) -> Settings:
    from ledger.presets import built_in  # Few commands need TOML.

    return built_in(preset).settings if isinstance(preset, str) else preset


def _resolved(draft: Draft, settings: Settings, changes: Mapping[str, object]) -> Settings:
    new = override(settings, changes)
    new = replace(
        new,
        tiebreaks=tuple(map(tiebreaks.canonical, new.tiebreaks)),
        extra_columns=tuple(map(tiebreaks.canonical, new.extra_columns)),
    )
    if new.result_entry == "winner" and new.game_tiebreaks:
        draft.notice(
            f"Only winners are entered, which leaves no games for {listed(new.game_tiebreaks)} to count. "
            "Set result_entry=series, or choose other tie-breaks."
        )
    return new
