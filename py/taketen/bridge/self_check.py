"""Calls for the self-check in Foundry."""

from taketen.bridge.registry import call
from taketen.self_check import Sightings, judge
from taketen.self_check.findings import JudgedLine
from taketen.self_check.sample import SampleCheck, sample_check


@call("self-check.sample")
def _sample() -> SampleCheck:
    return sample_check()


@call("self-check.judge")
def _judge(seen: Sightings) -> dict[str, JudgedLine]:
    return judge(seen)
