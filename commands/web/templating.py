"""The templates. Everything that they show is escaped, and a misspelt name is an error."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from commands.web.roles import Role
from ledger.text import counted, listed
from projections.table import show_cell


def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("commands.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(cell=show_cell, counted=counted, listed=listed)
    environment.globals.update(Role=Role)
    return environment
