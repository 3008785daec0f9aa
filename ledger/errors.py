"""The ways in which a request is turned down. Each message names the cause and the way out."""


class Refused(Exception):
    """The request cannot be carried out, and nothing was written."""


class NotFound(Refused):
    """No player, game, round, section or dispute answers to what was asked for."""


class NeedsConfirmation(Refused):
    """The request is allowed but unusual. The message is the question to put to the arbiter."""


class Conflict(Refused):
    """Somebody else changed what the request was based on."""


class StoreError(Refused):
    """The ledger cannot be opened, read or written."""
