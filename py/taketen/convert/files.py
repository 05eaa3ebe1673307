"""A file's text to plain data."""

import json
import tomllib
from collections.abc import Callable
from typing import Any

from taketen.convert.scalars import read_file_text
from taketen.notices import InvalidInputError


def parse_json(text: str) -> Any:
    """Parse a JSON file's text."""
    return _parse(json.loads, "JSON", text)


def parse_toml(text: str) -> Any:
    """Parse a TOML file's text."""
    return _parse(tomllib.loads, "TOML", text)


def _parse(parser: Callable[[str], Any], syntax: str, text: str) -> Any:
    try:
        return parser(read_file_text(text, None).removeprefix("\ufeff"))
    except ValueError as error:
        raise InvalidInputError("invalid.syntax", syntax=syntax, detail=str(error)) from None
    except RecursionError:
        raise InvalidInputError("invalid.too-deep") from None
