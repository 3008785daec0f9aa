"""What all the requests to one console share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from jinja2 import Environment

from commands.web.access.accounts import Accounts
from commands.web.shelf import Shelf

if TYPE_CHECKING:
    from commands.web.public.live import Stand
    from commands.web.routing import Endpoint

LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Site:
    shelf: Shelf
    accounts: Accounts
    templates: Environment
    endpoints: Mapping[str, "Endpoint"]
    address: str | None  # Where phones in the hall reach it, if that is known: for QR codes and links.
    stands: dict[str, "Stand"] = field(default_factory=dict)  # The public pages of each ledger.
