"""Read a player list as organisers bring it: CSV, TSV, xlsx or pasted lines."""

from commands.importers.roster.reader import read_roster
from commands.importers.roster.rows import Roster, Row

__all__ = ["Roster", "Row", "read_roster"]
