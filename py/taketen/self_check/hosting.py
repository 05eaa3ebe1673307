"""The engine, and how the module's files are served."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from taketen.notices import Notice, notice
from taketen.self_check.findings import Finding
from taketen.self_check.sample import SAMPLE_TOTAL

_OK = 200
# A browser refuses a script or a style sheet of any other type. The rest are read as bytes.
_TYPES = {
    "script": (
        *("text/javascript", "application/javascript", "application/x-javascript"),
        *("text/ecmascript", "application/ecmascript"),
    ),
    "style": ("text/css",),
}


@dataclass(frozen=True)
class EngineSeen:
    """The sample check's total, and the version of the code beside that of its manifest."""

    total: int
    milliseconds: int
    running: str
    installed: str

    def findings(self) -> Iterator[Finding]:
        """Judge the engine."""
        if self.total == SAMPLE_TOTAL:
            yield Finding("pass", notice("self-check.engine.up", milliseconds=self.milliseconds))
        else:
            yield Finding("fail", notice("self-check.engine.wrong", total=self.total))
        if self.running != self.installed:
            versions = {"running": self.running, "installed": self.installed}
            yield Finding("warn", notice("self-check.engine.stale", **versions))


@dataclass(frozen=True)
class ServedFile:
    """One response. `bytes` are counted after the browser has undone any `encoding`."""

    path: str
    role: Literal["script", "style", "wording", "packed"]
    elsewhere: bool  # on another origin than the page's
    bytes: int
    status: int | None = None
    type: str = ""
    encoding: str = ""
    broke: Literal["stalled", "failed"] | None = None

    def fault(self) -> Notice | None:
        """Say why a browser could not use the file."""
        if self.broke == "stalled":
            return notice("self-check.files.stalled", path=self.path)
        if self.status not in {None, _OK}:
            return notice("self-check.files.refused", path=self.path, status=self.status)
        if self.status is None and self.elsewhere:
            return notice("self-check.files.no-cors", path=self.path)
        if self.broke or not self.bytes:
            return notice("self-check.files.cut-off", path=self.path)
        allowed = _TYPES.get(self.role)
        if allowed and self.type.lower() not in allowed:
            return notice("self-check.files.wrong-type", path=self.path, type=allowed[0])
        if self.type.lower() == "text/html":
            return notice("self-check.files.page", path=self.path)
        return None

    def described(self) -> Notice:
        """Say how it was served. Another origin need not tell of its compression."""
        untold = "self-check.files.untold" if self.elsewhere else "self-check.files.plain"
        origin = "self-check.files.elsewhere" if self.elsewhere else "self-check.files.here"
        return notice(
            "self-check.files.served",
            path=self.path,
            status=self.status,
            type=self.type or notice("self-check.files.no-type"),
            encoding=self.encoding or notice(untold),
            origin=notice(origin),
            bytes=f"{self.bytes:,}",
        )


@dataclass(frozen=True)
class FilesSeen:
    """The module's files. `packed_bytes` is what the build wrote to the packed ones, together."""

    files: tuple[ServedFile, ...]
    packed_bytes: int

    def findings(self) -> Iterator[Finding]:
        """Judge each file, and the size of the engine's."""
        for file in self.files:
            if fault := file.fault():
                yield Finding("fail", fault)
            if file.status is not None:
                yield Finding("pass", file.described())
        packed = [file for file in self.files if file.role == "packed"]
        arrived = sum(file.bytes for file in packed)
        if arrived != self.packed_bytes and not any(file.fault() for file in packed):
            sizes = {"arrived": f"{arrived:,}", "built": f"{self.packed_bytes:,}"}
            yield Finding("fail", notice("self-check.files.altered", **sizes))
