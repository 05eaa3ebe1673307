"""Plain data to frozen values and back, with errors that name the field.

Values are read as people type them: `Open Lock` for `open-lock`, `"+2"`, a typographic minus.
"""

from taketen.convert.files import parse_json, parse_toml
from taketen.convert.scalars import Between, Bonus, Count, FileText, Id, Version, slug
from taketen.convert.shapes import converter, read, to_compact_data, to_data

__all__ = [
    "Between",
    "Bonus",
    "Count",
    "FileText",
    "Id",
    "Version",
    "converter",
    "parse_json",
    "parse_toml",
    "read",
    "slug",
    "to_compact_data",
    "to_data",
]
