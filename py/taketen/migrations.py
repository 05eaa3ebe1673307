"""Every migration of stored data. Each takes one shape, as plain data, to its next format."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from taketen.convert import read, to_data
from taketen.notices import InvalidInputError
from taketen.rulebook.loading import load_rulebook, shipped_data
from taketen.rulebook.settings import Settings
from taketen.rules.aid import why_helper_cannot_take, why_no_aid
from taketen.rules.taking import rulings_that_allow, why_closed
from taketen.rules.task import Check

Plain = dict[str, Any]
Shape = Literal["request", "view", "card", "kept", "archive", "outgoing"]


def upgraded(shape: Shape, data: Any) -> Any:
    """Bring stored data to the newest format. Reading it then names anything that is wrong."""
    steps = _STEPS[shape]
    while isinstance(data, dict) and (number := data.get("format", 1)) in range(1, len(steps) + 1):
        try:
            data = {**steps[int(number) - 1](data), "format": number + 1}
        except (AttributeError, IndexError, KeyError, TypeError):
            raise InvalidInputError("invalid.damaged") from None
    return data


def _only(data: Plain, *keys: str) -> Plain:
    return {key: data[key] for key in keys if key in data}


def _without(data: Plain, *keys: str) -> Plain:
    return {key: value for key, value in data.items() if key not in keys}


def _recoded(data: Any) -> Any:
    """Notices of requests had codes that began with `table`."""
    if isinstance(data, list):
        return list(map(_recoded, data))
    if not isinstance(data, dict):
        return data
    if str(data.get("code")).startswith("table."):
        data = {**data, "code": data["code"].replace("table", "requests", 1)}
    return {key: _recoded(value) for key, value in data.items()}


def _request_1(old: Plain) -> Plain:
    if "passed" in old:  # of a single check in Foundry, only the time was stored
        seconds = old["seconds"]
        timed = {"unrecorded_seconds": seconds, "clocked": seconds * old["passed"]}
        return {"id": old["id"], "own": True, "acting": [], "rows": [], **timed}
    request = _without(_recoded(old), "circumstances", "rules")
    for side in ("acting", "opposing"):
        request[side] = [_option_1(each, "task", old) for each in request.get(side, ())]
    request["rows"] = [
        {
            **row,
            "now": _try_1(old, row, row.get("now", {})),
            "earlier": [_try_1(old, row, each) for each in row.get("earlier", ())],
        }
        for row in request["rows"]
    ]
    return {**request, "rules": _rules_1(old["rules"][0]) if old.get("rules") else None}


def _option_1(old: Plain, key: str, request: Plain) -> Plain:
    against = old["option"].get("against", [])
    task = _without(old["option"], "aid", "against")
    task["opposed"] = bool(against or request.get("contest"))
    return {**_without(old, "option"), key: task, "against": against}


def _rules_1(old: Plain) -> Plain:
    shipped = to_data(load_rulebook(old["game"]).rules)
    changed = {name: value for name, value in old["settings"].items() if value != shipped[name]}
    rulings = old.get("rulings", [])
    same = rulings == shipped_data(old["game"]).get("rulings", [])
    return {"game": old["game"], "settings": changed, "rulings": None if same else rulings}


def _try_1(request: Plain, row: Plain, old: Plain) -> Plain:
    npcs = {each["id"] for each in request["rows"] if each.get("npc")}
    aiders = [{**each, "npc": each["id"] in npcs} for each in old.get("aiders", ())]
    answer = old.get("answer")
    index = answer["effort"].get("option", 0) if answer else 0
    option = request[row.get("side", "acting")][index]["option"]
    new = {**old, "aiders": aiders, "typed_aid": option.get("aid", [])}
    if not answer:
        return new
    rules = request["rules"][answer.get("rules", 0)]
    shipped = load_rulebook(rules["game"])
    settings = read(to_data(shipped.rules) | rules["settings"], Settings)
    book = replace(shipped, rules=settings, rulings=tuple(rules.get("rulings", ())))
    check, take = read(_without(answer["check"], "modifier"), Check), answer["effort"].get("take")
    # What a GM had waived was worked out at each judging, and is now stored.
    takes = [each.get("take") for each in new["typed_aid"]] + [
        each["effort"].get("take") for each in aiders if each["effort"].get("option", 0) == index
    ]
    waived = [*check.waived, why_closed(book, check, take)]
    waived += [why_no_aid(book, check), *(why_helper_cannot_take(book, t) for t in takes)] * bool(
        takes
    )
    new["answer"] = {
        **_only(answer, "effort", "declared"),
        **_only(answer["check"], "terms", "dc_limit", "no_retry_by", "bands", "action", "seconds"),
        "conditions": [c for c in check.task.conditions if c not in option.get("conditions", ())],
        "rulings": rulings_that_allow(book, replace(check, rulings=()), take),
        "waived": [to_data(reason) for reason in waived if reason],
        "rules": _rules_1(rules) if answer.get("rules") else None,
    }
    return new


def _view_1(old: Plain) -> Plain:
    view: Plain = _recoded(old)
    for side in ("acting", "opposing"):
        view[side] = [_option_1(each, "option", old) for each in view[side]]
    for row in view["rows"]:
        row["earlier"] = [{}] * min(row["tries"], 100)
        for aider in row["aiders"]:
            code = "requests.aider." + ("unseen" if aider["total"] is None else "counted")
            values = {**_only(aider, "name", "total"), "skill": aider["skill_name"]}
            aider["label"] = {"code": code, "values": values}
    return view


def _card_1(old: Plain) -> Plain:
    if "request" in old:
        return {**_only(old, "at", "clock"), "request": upgraded("request", old["request"])}
    result, subject = old["result"], old["result"]["subject"]
    die = None if result["take"] else result["die"]
    answer = {
        "effort": {"take": result["take"], "die": die, "manual": result["manual"]},
        "terms": result["terms"],
        "fixed": _without(result, "subject", "take", "manual", "terms", "modifier", "total", "dc"),
    }
    option = {
        "task": {**_only(subject, "skill", "use"), "dc": result["dc"]},
        "against": [_only(each, "total", "name") for each in result["verdicts"]],
        **_only(subject, "skill_name", "use_name", "origin", "starter"),
    }
    row = {"id": "", "name": subject["character"], "now": {"answer": answer}, **_only(old, "npc")}
    request = {"format": 2, "id": "", "own": True, "acting": [option], "rows": [row]}
    return {**_only(old, "at", "clock"), "request": request | _only(old, "clocked")}


def _kept_1(old: Plain) -> Plain:
    return {
        **_only(old, "at", "revision", "by", "posted", "replaces"),
        "id": old["request"]["id"],
        "record": upgraded("request", old["request"]),
        "takeovers": old.get("term", 0),
        "players": old.get("cut"),
    }


def _archive_1(old: Plain) -> Plain:
    return {**old, "requests": [upgraded("kept", each) for each in old["requests"]]}


def _outgoing_1(old: Plain) -> Plain:
    letter = old["letter"]
    message, draft = _only(letter, "id", "request", "event", "link"), letter.get("draft")
    if "link" in letter:
        return {**message, "who": draft["who"]}
    if first := letter.get("first"):
        [option] = draft["options"]
        task = _without(option, "aid", "against") | _only(draft, "threatened", "circumstance")
        task |= {"conditions": first.get("conditions") or [], "aid_forbidden": not draft["aid"]}
        order = {"actor": first["row"], "task": task, "take": first.get("take")}
        message["order"] = {**order, **_only(option, "aid", "against"), "visibility": "blind"}
    elif draft:
        options = [_without(each, "aid", "against") for each in draft["options"]]
        message["draft"] = {**draft, "options": options}
    return message


_STEPS: dict[Shape, tuple[Callable[[Plain], Plain], ...]] = {
    "request": (_request_1,),
    "view": (_view_1,),
    "card": (_card_1,),
    "kept": (_kept_1,),
    "archive": (_archive_1,),
    "outgoing": (_outgoing_1,),
}
