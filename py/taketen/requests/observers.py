"""The observers of a contest: which side they are, where they stand, and the words for verdicts."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from taketen.notices import InvalidInputError, Notice, notice
from taketen.requests.drafts import Draft
from taketen.requests.people import Cast
from taketen.requests.state import Option, Request, Row
from taketen.rulebook.model import Rulebook
from taketen.rules.observing import Hindrance, Post, Watch, other_sense, require_known, watch_of
from taketen.rules.task import Task


def both_senses(book: Rulebook, tasks: tuple[Task, ...]) -> tuple[Task, ...]:
    """Give one side's two tasks in a contest of both sight and hearing."""
    other = other_sense(book, tasks[0])
    if not other or [each.skill for each in tasks[1:]] not in ([], [other.skill]):
        raise InvalidInputError("requests.invalid.both")
    return (*tasks, other)[:2]


def with_watches(book: Rulebook, request: Request) -> Request:
    """Note on the options of a contest's observers how they notice the other side."""

    def watching(own: tuple[Option, ...], others: tuple[Option, ...]) -> tuple[Option, ...]:
        skills = [each.task.skill for each in others]
        return tuple(replace(each, watch=watch_of(book, each.task, skills)) for each in own)

    if not request.contest:
        return request
    request = replace(request, opposing=watching(request.opposing, request.acting))
    if request.observers:
        return request
    return replace(request, acting=watching(request.acting, request.opposing))


def posted(book: Rulebook, request: Request, draft: Draft, cast: Cast) -> Request:
    """Give a new request with its observers where the draft and the map have them."""
    request = with_watches(book, request)
    if request.paired and not (
        len(request.opposing) == len(request.acting)
        and all(
            watch_of(book, one.task, [other.task.skill])
            or watch_of(book, other.task, [one.task.skill])
            for one, other in zip(request.acting, request.opposing, strict=True)
        )
    ):
        raise InvalidInputError("requests.invalid.both")
    _require_known(request, draft.observers)
    rows = (
        with_conditions(request, row, (*draft.posts.get(row.id, ()), *draft.observers))
        for row in request.rows
        if row.side == request.observers or draft.posts.get(row.id)
    )
    return measured(request.with_rows(*rows), cast, [row.id for row in request.rows])


def with_conditions(request: Request, row: Row, conditions: tuple[str, ...]) -> Row:
    """Give an observer's row with these conditions in place of its own."""
    if row.side != request.observers:
        raise InvalidInputError("requests.invalid.no-observer", name=row.name)
    _require_known(request, conditions)
    return replace(row, post=replace(row.post, conditions=tuple(dict.fromkeys(conditions))))


def measured(request: Request, cast: Cast, new: Collection[str]) -> Request:
    """Note the distances that the host found between new rows and the other side."""

    def feet(observer: str, sneak: str) -> int | None:
        for one, other in ((observer, sneak), (sneak, observer)):
            if one in cast and (gap := cast[one].distances.get(other)):
                return gap.feet
        return None

    def placed(row: Row) -> Row:
        found = {
            other.id: distance
            for other in request.rows
            if other.side != row.side and (row.id in new or other.id in new)
            if (distance := feet(row.id, other.id)) is not None
        }
        return replace(row, post=replace(row.post, feet=row.post.feet | found))

    return request.with_rows(
        *(placed(row) for row in request.rows if row.side == request.observers)
    )


def hindrance(book: Rulebook, request: Request, observer: Row, sneak: str) -> Hindrance:
    """Give what an observer's post does to the answer that it has made."""
    answer = observer.now.answer
    if not answer or observer.post == Post():
        return Hindrance()
    option = request.options(observer.side)[answer.effort.option]
    counted = (*option.task.conditions, *answer.conditions)
    return (
        option.watch.hindrance(book, observer.post, sneak, counted) if option.watch else Hindrance()
    )


def post_in_words(
    book: Rulebook, watch: Watch, post: Post, sneaks: Mapping[str, str], counted: tuple[str, ...]
) -> list[Notice]:
    """Say what counts against an observer: once, or for each sneak where distances differ."""
    lines = {
        name: _in_words(watch.hindrance(book, post, key, counted))
        for key, name in (sneaks or {"": ""}).items()
    }
    first = next(iter(lines.values()))
    if all(line == first for line in lines.values()):
        return [first] if first else []
    return [notice("requests.post.against", name=x, what=line) for x, line in lines.items() if line]


def _in_words(found: Hindrance) -> Notice | None:
    if found.blocked:
        return notice("requests.post.blocked", name=found.blocked)
    terms = [
        notice("requests.post.term", source=each.label, value=each.counted)
        for each in found.terms
        if each.counted
    ]
    return notice("requests.post.terms", terms=terms) if terms else None


def noticed_by(names: Mapping[str, Iterable[str]]) -> Notice:
    """Say who noticed a sneak, given their names by each verb."""
    parts = [
        notice("requests.said.by", verb=verb or Notice("requests.said.noticed"), names=list(each))
        for verb, each in names.items()
    ]
    said = parts.pop() if parts else Notice("requests.said.noticed")
    for part in reversed(parts):
        said = notice("requests.said.both", first=part, second=said)
    return said


def _require_known(request: Request, conditions: tuple[str, ...]) -> None:
    if conditions and not request.observers:
        raise InvalidInputError("requests.invalid.no-observers")
    require_known(
        [each.watch for each in request.acting + request.opposing if each.watch], conditions
    )
