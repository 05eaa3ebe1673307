"""Text from a web page, a PDF or Markdown, made plain."""

import html
import re
import unicodedata

_PLAIN = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-")
    | dict.fromkeys("\u2018\u2019\u2032", "'")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\0", "")
    # A raised digit marks a footnote, and must not become part of the number before it.
    | dict.fromkeys("\u00b9\u00b2\u00b3\u2070\u2074\u2075\u2076\u2077\u2078\u2079\u2020\u2021", "*")
    | {"\u2044": "/", "\u2022": " ", "\u00b7": ","}
)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8};?|#[0-9]{1,6};|#x[0-9a-fA-F]{1,5};)")
_LINE_TAG = re.compile(r"<(?:br|/p|/div|/h[1-6]|/li|/tr) ?/?>", re.IGNORECASE)
_CELL_TAG = re.compile(r"</t[dh]>", re.IGNORECASE)
_LINK = re.compile(r"\[([^\[\]\n]{1,80})\]\((?![+-])(?:[^()\s]|\([^()\s]{0,60}\)){1,300}\)")
_MARKUP = re.compile(
    r"</?[a-zA-Z][^<>\n]{0,300}>|\[/?[biuBIU]\]|\[\[|\]\]|\\(?=[^\w\s])|[_`]"
    r"|\*\*|(?<![\d)])\*|(?<=\))\*(?!\S)"  # one star after a number is a footnote's
)
_UNDERSCORE_AS_SPACE = re.compile(r"(?<=[^\W_])_(?=[^\W_])")
_LEADER = re.compile(r"(?:[#>]{1,6} ?|[-+] (?=\D)){1,4}")
_BROKEN = re.compile(r"(?<=[a-z])-\n(?=[a-z])")
_BEFORE_NUMBER = re.compile(r"(?:(?<=[a-z)] [+-])|(?<= CR))\n(?=\d)")


def plain_lines(text: str) -> list[str]:
    """Give the lines, with single spaces between words and a tab between a table's cells."""
    text = _ENTITY.sub(lambda found: html.unescape(found[0]), text).translate(_PLAIN)
    # One character at a time, as normalising a long run of accents takes quadratic time.
    wide = {ord(each): _narrow(each) for each in set(text) if not each.isascii()}
    text = _CELL_TAG.sub("\t", _LINE_TAG.sub("\n", text.translate(wide)))
    text = _MARKUP.sub("", _UNDERSCORE_AS_SPACE.sub(" ", _LINK.sub(r"\1", text)))
    text = "\n".join(line for each in text.splitlines() if (line := _plain_line(each)) is not None)
    return _BEFORE_NUMBER.sub("", _BROKEN.sub("", text)).split("\n")


def _narrow(character: str) -> str:
    """Spell out a ligature, a fraction, or a wide letter or space."""
    spelt = unicodedata.normalize("NFKC", character).translate(_PLAIN)
    return spelt if spelt.isascii() else character


def _plain_line(line: str) -> str | None:
    bare = line.strip()
    if bare and not bare.strip("-=|:~> "):
        return None  # a rule across the page
    if leader := _LEADER.match(bare):
        line = bare = bare[leader.end() :]
    if bare.startswith("|"):
        line = bare[1:].removesuffix("|").replace("|", "\t")
    return "\t".join(" ".join(cell.split()) for cell in line.split("\t")).replace("|", ";")
