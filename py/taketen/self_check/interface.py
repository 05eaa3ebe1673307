"""Whether Foundry shows what the module gives it: a card, a window and a link."""

from dataclasses import dataclass

from taketen.notices import notice
from taketen.self_check.findings import Finding, faults_or


@dataclass(frozen=True)
class CardSeen:
    """A private card. `lost` names the tags and attributes that did not come back."""

    posted: bool
    lost: tuple[str, ...] = ()
    flags_kept: bool = False
    changed: bool = False
    private: bool = False
    drawn: bool = False
    deleted: bool = False

    def findings(self) -> list[Finding]:
        """Judge each step of the card's life."""
        if not self.posted:
            return [Finding("fail", notice("self-check.card.cancelled"))]
        faults = {
            "self-check.card.flags-lost": not self.flags_kept,
            "self-check.card.unchanged": not self.changed,
            "self-check.card.exposed": not self.private,
            "self-check.card.hidden": not self.drawn,
            "self-check.card.stays": not self.deleted,
        }
        found = faults_or(faults, "self-check.card.whole")
        if not self.lost:
            return found
        stripped = Finding("fail", notice("self-check.card.stripped", lost=list(self.lost)))
        return [stripped, *(each for each in found if each.standing == "fail")]


@dataclass(frozen=True)
class WindowSeen:
    """A small window, opened and closed."""

    opened: bool
    visible: bool = False
    styled: bool = False
    closed: bool = False

    def findings(self) -> list[Finding]:
        """Judge each step of the window's life."""
        if not self.opened:
            return [Finding("fail", notice("self-check.window.unopened"))]
        faults = {
            "self-check.window.unseen": not self.visible,
            "self-check.window.unstyled": not self.styled,
            "self-check.window.stays": not self.closed,
        }
        return faults_or(faults, "self-check.window.shown")


@dataclass(frozen=True)
class LinkSeen:
    """A link, enriched as a journal's text is."""

    drawn: bool
    clickable: bool = False

    def findings(self) -> list[Finding]:
        """Judge the link."""
        faults = {
            "self-check.link.undrawn": not self.drawn,
            "self-check.link.dead": self.drawn and not self.clickable,
        }
        return faults_or(faults, "self-check.link.works")
