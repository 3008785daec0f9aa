"""Messages name the way out as a command line. Here each command becomes a link to the page that does it."""

import re
import shlex
from contextlib import suppress

from markupsafe import Markup

from commands.web.visit import Visit
from ledger.errors import Refused
from projections.lookup import find_game, find_section, number_in

# By a command's first words: the link's text, its page, and what the word after them is to that page.
WAYS: dict[str, tuple[str, str, str | None]] = {
    "apart": ("Keep apart", "apart", None),
    "audit": ("Audit trail", "audit", None),
    "bye": ("Players", "players", None),
    "bye cancel": ("The player", "player", "player"),
    "correct": ("Correct", "correction", "game"),
    "delete-round": ("Delete the round", "repairs", None),
    "dispute": ("Disputes", "disputes", None),
    "dispute appeal": ("Appeal", "dispute", "dispute"),
    "dispute rule": ("Rule on the dispute", "dispute", "dispute"),
    "finish": ("Finish", "stage", None),
    "log": ("Audit trail", "audit", None),
    "match": ("Results", "boards", None),
    "pair": ("Pair", "pairing", None),
    "pair --board": ("Pair by hand", "hand_pairing", None),
    "pairings": ("Results", "boards", None),
    "player": ("Players", "players", None),
    "player amend": ("The player", "player", "player"),
    "player import": ("Add many", "bulk", None),
    "player reinstate": ("Reinstate", "player", "player"),
    "player withdraw": ("Withdraw", "player", "player"),
    "players": ("Players", "players", None),
    "playoff": ("Playoff", "stage", None),
    "reopen": ("Reopen", "stage", None),
    "repair": ("Repairs", "repairs", None),
    "repair colours": ("Swap colours", "repairs", None),
    "repair seat": ("Seat a player", "repairs", "player"),
    "repair swap": ("Swap players", "repairs", None),
    "repair unseat": ("Unseat a player", "repairs", "player"),
    "result": ("Game {}", "game", "game"),
    "sections": ("Sections", "sections", None),
    "set": ("Settings", "settings", None),
    "standings": ("Standings", "standings", None),
    "status": ("Dashboard", "dashboard", None),
    "team": ("Players", "players", None),
    "undo": ("Undo", "undoing", "entry"),
    "verify": ("Verify", "verification", None),
}
# Where the message is about one of many, and does not say which.
_LISTS = {
    "correction": ("Correct", "corrections"),
    "dispute": ("Disputes", "disputes"),
    "game": ("Results", "boards"),
    "player": ("Players", "players"),
}
_REMEDIES = {"--keep-pairings": "Keep the pairings", "--rating-only": "Rating only"}
_OPTIONS = {
    'Add --reason "..."': "Give a reason",
    'add --reason "..."': "give a reason",
    '--reason "..."': "a reason",
    "adding --provisional": "ticking “provisional”",
    "Add --key FILE": "Paste the key",
    "add --key FILE": "paste the signer's public key",
    "--same club or --same federation": "choose the same club or federation",
    "--rating-only": "a correction for rating only",
    "--keep-pairings": "“Keep the pairings”",
    "Add --dates dmy or --dates mdy": "Choose the order of dates",
    "--columns": "“Columns”",
    "--encoding ": "",
}


def advised(message: object, visit: Visit) -> Markup:
    parts = re.split("`swiss ([^`]+)`", str(message))
    pieces: list[str] = []
    for before, command, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        link = _link(visit, command)
        pieces += [_leading_to_a_page(_worded(before), after) if "href=" in link else _worded(before), link]
    return Markup().join([*pieces, _worded(parts[-1])])


def _leading_to_a_page(before: str, after: str) -> str:
    """Things are done with a command, but under a link; and a link is no subject for a verb."""
    if re.search(r"(^|[.?] )$", before) and re.match(" [a-z]+s ", after):
        return f"{before}The page "
    return re.sub(r"\bwith $", "under ", before)


def _worded(text: str) -> str:
    for option, words in _OPTIONS.items():
        text = text.replace(option, words)
    return text


def _link(visit: Visit, command: str) -> Markup:
    words = command.split()
    start = next((key for key in (" ".join(words[:2]), " ".join(words[:1])) if key in WAYS), None)
    if start is None or visit.name is None:
        return Markup("<code>swiss {}</code>").format(command)
    label, page, subject = WAYS[start]
    word = "".join(words[len(start.split()) :][:1])
    label, values = label.format(word), _values(visit, command, subject, word)
    if page in _LISTS and subject not in values:
        label, page = _LISTS[page]
    if remedy := next((flag for flag in _REMEDIES if flag in words), None):
        label, values["remedy"] = _REMEDIES[remedy], remedy.removeprefix("--")
    return Markup('<a class="way" href="{}">{}</a>').format(visit.url(f"console.{page}", **values), label)


def _values(visit: Visit, command: str, subject: str | None, word: str) -> dict[str, object]:
    """The section and the subject that a command names, as far as they can be found."""
    values: dict[str, object] = {}
    with suppress(Refused, ValueError, IndexError):  # A name may hold anything, quotes and commands too.
        section = None
        if named := command.partition(" --section ")[2]:
            values["section"] = section = find_section(visit.state, shlex.split(named)[0]).id
        if subject == "game":
            values["game"] = find_game(visit.state, word, section).id
        elif subject and (id_ := number_in(word)):
            values[subject] = id_
    return values
