"""Notices in English, from the language file that the browser views use too."""

import json
import re
from functools import cache
from importlib.resources import files
from typing import Any

from taketen.notices import Notice

_SLOT = re.compile(r"\{(\w+)(:\+)?\}")


def say(value: object) -> str:
    """Put a notice, a list, a number or somebody's own text into words."""
    if isinstance(value, dict):
        value = Notice(value["code"], value.get("values", {}))
    if isinstance(value, list | tuple):
        return ", ".join(map(say, value))
    if not isinstance(value, Notice):
        return str(value)
    values = value.values
    template: Any = _language()
    for key in value.code.split("."):
        template = template[key]
    if isinstance(template, dict):
        template = template["one" if values["count"] == 1 else "other"]
    return _SLOT.sub(
        lambda slot: f"{values[slot[1]]:+}" if slot[2] else say(values[slot[1]]), template
    )


@cache
def _language() -> Any:
    return json.loads(files("taketen").joinpath("en.json").read_text(encoding="utf-8"))["TAKETEN"]
