"""Deep-merge module/lang/parts/*.json into module/lang/en.json, as a script or a wheel hook."""

import json
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

LANG = Path(__file__).parent.parent / "module" / "lang"


def merge(into: dict[str, Any], part: dict[str, Any], where: str) -> None:
    for key, value in part.items():
        if isinstance(value, dict) and isinstance(into.setdefault(key, {}), dict):
            merge(into[key], value, f"{where}.{key}")
        elif into.setdefault(key, value) != value:
            print(f"warning: {where}.{key} is already defined by another part")


def write_merged() -> None:
    merged: dict[str, Any] = {"TAKETEN": {}}
    for part in sorted(LANG.glob("parts/*.json")):
        merge(merged, json.loads(part.read_bytes()), part.name)
    LANG.mkdir(exist_ok=True)
    (LANG / "en.json").write_text(json.dumps(merged, indent=2, ensure_ascii=False) + "\n", "utf-8")


class MergeHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        write_merged()


if __name__ == "__main__":
    write_merged()
