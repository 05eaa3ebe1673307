"""What comes along with a cell's words when it is copied from a book or a web page."""

import re
import unicodedata
from collections.abc import Container

from taketen.convert import slug

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f\xad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060-\u206f\ufe00-\ufe0f\ufeff]"
    # Joiners are part of the spelling in some scripts, but never beside a Latin letter.
    r"|(?<![^ -~])[\u200c\u200d]|[\u200c\u200d](?![^ -~])"
)
# No-break and narrow spaces, and the full-width forms that East Asian keyboards type.
_PLAIN = dict.fromkeys((0xA0, 0x2009, 0x202F, 0x3000), 0x20) | {
    code + 0xFEE0: code for code in range(0x21, 0x7F)
}
_MARK = r"[*\u2020\u2021\xa7\xb9\xb2\xb3\u2070-\u207e\u1d43-\u1d5b\u1d9c]"
_FOOTNOTE = re.compile(rf" ?{_MARK}(?:,?{_MARK}){{0,5}}(?=\s{{0,3}}(?:$|[(),;:]))")
_NUMBERED_NOTE = re.compile(r" ?\[\d{1,2}\]$")
_FOOTNOTE_TEXT = re.compile(rf"{_MARK}+\s*\S+\s+\S+\s+\S")


def visible(cell: str) -> str:
    """Give the text that a cell shows, in one spelling of its spaces, letters and accents."""
    shown = _INVISIBLE.sub("", cell).translate(_PLAIN)
    return unicodedata.normalize("NFC", shown).strip()


def unmarked(cell: str) -> str:
    """Give a cell without its footnote marks. One that is nothing else stays as it is."""
    shown = visible(cell)
    return _FOOTNOTE.sub("", shown).strip() or shown


def plain_name(cell: str, known: Container[str] = ()) -> str:
    """Give the name in a cell. A `known` id may have marks of its own, and then they stay."""
    if slug(cell) in known:
        return cell
    name = unmarked(cell)
    shorter = _NUMBERED_NOTE.sub("", name)
    return shorter if slug(shorter) in known else name


def is_footnote(cell: str) -> bool:
    """Whether a cell explains a mark, as the lines below a book's table do."""
    return bool(_FOOTNOTE_TEXT.match(cell))
