"""Make small files and read them."""

import zipfile
from functools import cache
from io import BytesIO
from operator import attrgetter

import pytest
from openpyxl import Workbook

from commands.importers.roster import read_roster
from ledger.errors import Refused


def saved(book):
    file = BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def zipped(parts):
    file = BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


@cache
def empty_parts():
    with zipfile.ZipFile(BytesIO(saved(Workbook()))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def workbook_with_rows(xml, prologue=b""):
    """A workbook whose sheet holds this XML, and declares a size of one cell."""
    start = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
    sheet = prologue + start + b'<dimension ref="A1"/><sheetData>' + xml + b"</sheetData></worksheet>"
    return zipped(empty_parts() | {"xl/worksheets/sheet1.xml": sheet})


def read(text, **options):
    return read_roster(text.encode() if isinstance(text, str) else text, **options)


def values(text, *fields, **options):
    """The named fields of each row: a tuple for several fields, the bare value for one."""
    return [*map(attrgetter(*fields), read(text, **options).rows)]


def refusal(text, **options):
    with pytest.raises(Refused) as raised:
        read(text, **options)
    return str(raised.value)
