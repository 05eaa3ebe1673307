"""The generated declarations make tsc refuse what the bridge would."""

import json
import re
import shutil
import subprocess
from dataclasses import dataclass, make_dataclass
from pathlib import Path
from typing import Any, Literal

import pytest

from taketen.bridge.registry import CALLS, Call
from tools.declare_bridge import UndeclarableError, declare

ROOT = Path(__file__).parents[1]


@dataclass(frozen=True)
class Sent:
    id: str


@dataclass(frozen=True, kw_only=True)
class Thrown(Sent):
    kind: Literal["rolled"] = "rolled"
    face: int


@dataclass(frozen=True, kw_only=True)
class Picked(Sent):
    kind: Literal["picked"] = "picked"
    class_: str = ""
    pair: tuple[int, str] = (0, "")
    extra: Any = None


def echo(event: Thrown | Picked) -> tuple[Thrown | Picked, ...]:
    return (event,)


PREAMBLE = """\
/** @import { Calls, Character, Picked, Thrown } from "./engine/bridge.js" */
/** @import { Host } from "./ui/host.js" */
import { ask } from "./ui/view.js";
/** @param {Host} host @param {Character} character @param {Thrown | Picked} event */
export async function uses(host, character, event) {
const { call } = host.engine;
"""
# Each is right as it stands, and wrong with the last text in place of the one before it.
MISTAKES = [
    ('call("offline.clock", { clock: 0 })', "offline.clock", "offline.clok"),
    ('call("offline.clock", { clock: "+6" })', "clock:", "clok:"),
    ('call("offline.clock", { clock: 0 })', "clock: 0", ""),
    ('(await call("offline.clock", { clock: 0 })).minute', "minute", "minuet"),
    ('call("ping", {})', "{}", "{ loudly: true }"),
    ('ask(host, "sheet", { character })', "sheet", "shet"),
    ('ask(host, "sheet", { character })', "character", "charactr: character"),
    ('ask(host, "sheet", { character: { ...character, race: null } })', "race", "rcae"),
    ('(await ask(host, "sheet", { character })).points.left', "left", "lfet"),
    ('call("echo", { event: { kind: "rolled", id: "", face: 1 } })', "rolled", "picked"),
    ('call("echo", { event: { kind: "picked", id: "", class: "" } })', "class", "class_"),
    ('call("echo", { event: { kind: "picked", id: "" } })', 'kind: "picked",', ""),
    ('(await call("echo", { event }))[0].id', "id", "face"),
    ('event.kind === "picked" && event.pair[1].length', "1", "0"),
    ('event.kind === "picked" && event.extra', "extra", "extra.anything"),
]


def test_tsc_accepts_each_right_spelling_and_refuses_each_wrong_one(tmp_path):
    declarations = declare({**CALLS, "echo": Call(echo)})
    lines = [right for right, _, _ in MISTAKES]
    lines += [right.replace(good, bad) for right, good, bad in MISTAKES]
    # Whatever a call gives back can be sent again.
    lines += [
        f'(/** @type {{import("./engine/bridge.js").{name}}} */ got) => '
        f'/** @satisfies {{import("./engine/bridge.js").{name}Input}} */ (got)'
        for name in re.findall(r"^export type (\w+)Input ", declarations, re.MULTILINE)
    ]
    shutil.copytree(ROOT / "module", tmp_path, dirs_exist_ok=True)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    (tmp_path / "engine/bridge.d.ts").write_text(declarations)
    (tmp_path / "uses.js").write_text(PREAMBLE + "".join(f"{line};\n" for line in lines) + "}")
    config = {"extends": str(ROOT / "tsconfig.json"), "include": ["uses.js", "build.d.ts"]}
    (tmp_path / "tsconfig.json").write_text(json.dumps(config))

    tsc = [ROOT / "node_modules/.bin/tsc", "--pretty", "false"]
    report = subprocess.run(tsc, cwd=tmp_path, capture_output=True, text=True, check=False).stdout

    refused = {int(line) for line in re.findall(r"^uses\.js\((\d+),", report, re.MULTILINE)}
    first_wrong = PREAMBLE.count("\n") + len(MISTAKES) + 1
    assert refused == set(range(first_wrong, first_wrong + len(MISTAKES))), report


def test_two_classes_of_one_name_are_refused():
    namesake = make_dataclass("Sent", [("count", int)])

    def convert(sent: Sent) -> namesake: ...

    with pytest.raises(UndeclarableError, match=r"call convert: .*both be declared as Sent"):
        declare({"convert": Call(convert)})


def test_an_annotation_that_json_cannot_hold_is_refused():
    def tags() -> set[str]: ...

    with pytest.raises(UndeclarableError, match=r"call tags: set\[str\] has no form in JSON"):
        declare({"tags": Call(tags)})
