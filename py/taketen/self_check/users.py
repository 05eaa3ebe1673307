"""Whether each user who is online can be reached."""

from collections.abc import Iterator
from dataclasses import dataclass

from taketen.notices import notice
from taketen.self_check.findings import Finding, Grade


@dataclass(frozen=True)
class ReachedUser:
    """A user who was online when the check began, known by a number."""

    number: int
    gm: bool
    online: bool
    answered: bool
    same_version: bool = False
    engine_failed: bool = False

    def finding(self, standing: Grade, code: str) -> Finding:
        """Say something of this user."""
        who = "self-check.users.gm" if self.gm else "self-check.users.player"
        return Finding(standing, notice(code, who=notice(who, number=self.number)), self.number)


def _reach(users: tuple[ReachedUser, ...], unanswered: str) -> Iterator[Finding]:
    if not users:
        yield Finding("skip", notice("self-check.users.nobody"))
    for user in users:
        if user.answered:
            yield user.finding("pass", "self-check.users.answered")
        elif user.online:
            yield user.finding("fail", unanswered)
        else:
            yield user.finding("skip", "self-check.users.left")


@dataclass(frozen=True)
class SocketSeen:
    """Answers on the module's socket, which carries requests."""

    users: tuple[ReachedUser, ...]

    def findings(self) -> Iterator[Finding]:
        """Judge each user, and what their browser said of itself."""
        yield from _reach(self.users, "self-check.users.no-socket")
        for user in self.users:
            if user.answered and not user.same_version:
                yield user.finding("warn", "self-check.users.other-version")
            if user.engine_failed:
                yield user.finding("fail", "self-check.users.no-engine")


@dataclass(frozen=True)
class QuerySeen:
    """Answers to a query, which carries secrets between GMs."""

    allowed: bool
    users: tuple[ReachedUser, ...]

    def findings(self) -> Iterator[Finding]:
        """Judge each user, unless no query could be sent."""
        if self.allowed:
            yield from _reach(self.users, "self-check.users.no-query")
        else:
            yield Finding("fail", notice("self-check.users.not-allowed"))
