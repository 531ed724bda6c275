"""From a roster's bytes to its lines, and from lines to cells."""

import codecs
import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from spider_protocol.errors import Code, Refused
from spider_race.text import clean

MAX_LINES = 20_000
MAX_LINE_LENGTH = 20_000

_DOCUMENTS = {
    b"PK\x03\x04": "a spreadsheet or document, such as .xlsx",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or document, such as .xls",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text",
}
# UTF-32's marks come first, because one of them begins with one of UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NEWLINE = re.compile(r"\r{0,2}\n|[\r\x85\u2028\u2029]")
_BINARY = re.compile(r"[\x00-\x08\x1b]")
# No Western name has four accents in a row: this is Cyrillic, Greek or an Asian code page.
_OTHER_SCRIPT = re.compile(rb"[\x80-\x9f\xa1-\xff]{4}")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_UNCLOSED = "a quotation mark is not closed at the end of its cell."
_SAVE_AS = "Save the file as “CSV UTF-8”, or paste the names."


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]
    """Cleaned, without the empty ones at the end."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def bad_line(line: int, cause: str) -> Refused:
    return Refused(Code.BAD_ROSTER, f"Line {line}: {cause}")


def read_lines(data: bytes) -> list[str]:
    for signature, kind in _DOCUMENTS.items():
        if data.startswith(signature):
            raise Refused(Code.BAD_ROSTER, f"This file is {kind}. {_SAVE_AS}")
    lines = _NEWLINE.split(_decode(data).removeprefix("\ufeff"))
    for number, line in enumerate(lines, start=1):
        if number > MAX_LINES or len(line) > MAX_LINE_LENGTH:
            raise bad_line(number, "this is too long for a roster. Keep only the names.")
        if _BINARY.search(line):
            raise bad_line(number, f"this is not plain text. {_SAVE_AS}")
        if "\ufffd" in line:
            raise bad_line(number, f"some characters cannot be read. {_SAVE_AS}")
    # A list copied from a chat can come inside a Markdown fence.
    return ["" if line.startswith("```") else line for line in lines]


def split(lines: Sequence[str], delimiter: str | None, *, strict: bool = True) -> list[Row]:
    """Return the rows that are not blank. With no delimiter, each line is one cell."""
    if delimiter is None:
        rows = [_whole(number, line) for number, line in enumerate(lines, start=1)]
        return [row for row in rows if row.cells]
    reader = csv.reader(
        (line.rstrip(" ") + "\n" for line in lines),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=strict,
    )
    rows = []
    number = 1
    try:
        for cells in reader:
            rows.append(_row(number, cells))
            number = reader.line_num + 1
    except csv.Error:
        raise bad_line(number, _UNCLOSED) from None
    return [row for row in rows if row.cells]


def _decode(data: bytes) -> str:
    """Decode, leaving U+FFFD for whatever cannot be read."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    even, odd = data[::2].count(0), data[1::2].count(0)
    if abs(even - odd) > len(data) / 16:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    # Line by line, since a list that two programs have added to can be in two encodings.
    return "".join(map(_decode_line, data.removeprefix(codecs.BOM_UTF8).splitlines(keepends=True)))


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("ascii" if _OTHER_SCRIPT.search(line) else "cp1252", "replace")


def _whole(number: int, line: str) -> Row:
    # A spreadsheet pads each line with delimiters if any cell further right was ever used.
    text = line.strip().strip(",;\t ")
    if text.startswith('"') and text.count('"') % 2:
        raise bad_line(number, _UNCLOSED)
    quoted = _QUOTED.fullmatch(text)
    return _row(number, [quoted[1].replace('""', '"') if quoted else text])


def _row(line: int, cells: Sequence[str]) -> Row:
    cleaned = [clean(cell) for cell in cells]
    while cleaned and not cleaned[-1]:
        cleaned.pop()
    return Row(line, tuple(cleaned))
