"""Pairing a posted round again, from the state just before it, to see whether the rules give it."""

from typing import NamedTuple

from ledger import events
from ledger.facts import Origin
from ledger.pairing import systems
from ledger.pairing.cards import NoLegalRound, Pairing
from ledger.state import Section, Tournament
from ledger.text import listed
from projections import cards, playoff
from projections.changes import board_changes
from projections.numbering import numbering


class Judgement(NamedTuple):
    message: str
    fails: bool  # Otherwise it is only worth knowing.


def judge(state: Tournament, event: events.RoundPaired | events.PlayoffStarted) -> Judgement | None:
    """What there is to say about a round or a cut. Nothing, where the machine made it as the rules give."""
    section = state.sections[event.section]
    where = f" of {section.name}" if len(state.sections) > 1 else ""
    if isinstance(event, events.PlayoffStarted):
        if event.seeds == playoff.qualifiers(state, section)[: len(event.seeds)]:
            return None
        return Judgement(f"The playoff{where} is not seeded from the Swiss table.", fails=True)
    name, fault = f"Round {event.round}{where}", _fault(state, section, event)
    if event.origin is not Origin.ENGINE:
        made = "was paired by hand" if event.origin is Origin.HAND else "was imported"
        return Judgement(f"{name} {made}, and {fault or 'is the pairing that the rules give'}.", fails=False)
    if not fault:
        return None
    if 0 < event.engine < systems.ENGINE_VERSION:
        return Judgement(f"{name}, made by version {event.engine} of the engine, {fault}.", fails=False)
    if event.engine > systems.ENGINE_VERSION:
        return Judgement(
            f"{name} {fault}. It says that a newer engine made it: upgrade to check.", fails=True
        )
    return Judgement(f"{name} {fault}.", fails=True)


def _fault(state: Tournament, section: Section, event: events.RoundPaired) -> str | None:
    """How a round departs from what its system gives from the state just before it, if it does."""
    posted = cards.as_pairing(event.boards, event.byes)
    if section.playoff:
        return _difference(state, event.round, posted, playoff.next_pairing(state, section))
    request = cards.request_as_paired(state, event)
    if event.origin is Origin.ENGINE:
        present = cards.to_be_paired(state, section)
        premises = {
            "players": present == {card.id for card in request.cards if card.present},
            "pairing numbers": event.numbers == numbering(state, section),
            "system": (event.system, event.edition) == cards.system_and_edition(section),
            "seed": event.seed == state.seed,
            "initial colour": event.initial_colour == cards.initial_colour(state, section),
            "number of rounds": event.planned_rounds
            == max(cards.planned_rounds(state, section), event.round),
            "virtual points": event.virtual == cards.virtual_points(state, section, event.numbers, present),
        }
        if wrong := [name for name, holds in premises.items() if not holds]:
            return f"was not paired with the {listed(wrong)} that the log gives"
    try:
        if systems.equivalent(request, posted):
            return None
        return (
            _difference(state, event.round, posted, systems.pair(request))
            or "differs from the rules' pairing"
        )
    except NoLegalRound:
        return "has no legal pairing under the rules"


def _difference(state: Tournament, round_: int, posted: Pairing, expected: Pairing) -> str | None:
    changes = board_changes(round_, posted, expected)
    if not changes.any:
        return None
    places = [f"board {board}" for board, _ in changes.gone]
    if changes.byes_gone or changes.byes_new:
        places.append("the bye")
    instead = [
        *(" – ".join(state.entrants[id_].name for id_ in pair[:2]) for _, pair in changes.new),
        *(f"a bye for {state.entrants[id_].name}" for id_ in changes.byes_new),
    ]
    where = listed(places) or "who is seated"
    return (
        f"differs from the rules' pairing in {where}. They give {listed(instead, most=4) or 'fewer boards'}"
    )
