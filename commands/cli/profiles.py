"""The options that describe a player, or how to read a list of them."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import click

from commands.cli.files import read_file
from commands.importers.roster import Roster, fields, read_roster
from ledger import limits
from ledger.facts import Personal, Profile

F = TypeVar("F", bound=Callable[..., Any])

_FIELDS: dict[str, tuple[str, str, Callable[[str], object]]] = {
    "rating": ("N", "", fields.read_rating),
    "local_rating": ("N", "A national or club rating.", fields.read_rating),
    "title": ("TEXT", "GM, IM, WGM and so on.", fields.read_title),
    "club": ("TEXT", "Or school.", str),
    "federation": ("TEXT", "", str),
    "fide_id": ("ID", "", fields.read_fide_id),
    "national_id": ("ID", "", str),
    "sex": ("m|f", "", fields.read_sex),
    "category": ("TEXT", "", str),
    "seed": ("N", "The order of strength where there are no ratings.", fields.read_seed),
    "born": ("DATE", "YYYY-MM-DD, or the year. Private.", fields.read_born),
    "contact": ("TEXT", "Private.", str),
}


def profile_options(function: F) -> F:
    for name, (metavar, help_, _) in reversed(_FIELDS.items()):
        function = click.option(f"--{name.replace('_', '-')}", metavar=metavar, help=help_)(function)
    return function


def read_fields(typed: Mapping[str, str | None]) -> dict[str, Any]:
    """The values of the options that were given. An empty one reads as None."""
    return {name: _FIELDS[name][2](text) or None for name, text in typed.items() if text is not None}


def read_player(name: str, typed: Mapping[str, str | None]) -> tuple[Profile, Personal]:
    values = read_fields(typed)
    personal = Personal(born=values.pop("born", None), contact=values.pop("contact", None))
    return Profile(name=name, **values), personal


def list_options(function: F) -> F:
    columns = click.option(
        "--columns", metavar="A,B,...", help="What each column holds, such as name,rating,-,club."
    )
    dates = click.option(
        "--dates", type=click.Choice(["dmy", "mdy"]), help="Whether the day or the month comes first."
    )
    encoding = click.option("--encoding", help="Of a file that is not UTF-8, UTF-16 or Windows-1252.")
    return columns(dates(encoding(function)))


def read_list(
    source: str, columns: str | None, dates: fields.DateOrder | None, encoding: str | None
) -> Roster:
    named = columns.split(",") if columns else None
    return read_roster(read_file(source, limits.ROSTER_BYTES), encoding=encoding, columns=named, dates=dates)
