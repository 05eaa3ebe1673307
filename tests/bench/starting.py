"""From a page load, with an empty cache, to a ready engine."""

import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial

from tests.bench.report import Line, duration, megabytes, sooner
from tests.bench.stage import SlowLink, ready_at
from tests.browsers import DIST, ROOT

RECIPES = ("shipped", "stock", "bytecode")


def _compare(stage, host, urls):
    ours, stock, bytecode = stage.side_by_side(*(partial(stage.time_to_ready, url) for url in urls))
    yield sooner(f"Start, {host}", ours, "stock recipe", stock, 8)
    yield sooner(f"Start, {host}", ours, "bytecode", bytecode, 2)


def hosts(stage):
    with ExitStack() as stack:
        sites = [stack.enter_context(stage.served("site", recipe)) for recipe in RECIPES]
        yield from _compare(stage, "hosted page", [site.url for site in sites])
        bare = stack.enter_context(stage.served("probe", "stock"))
        urls = (sites[0].url, f"{bare.url}site.html")
        ours, stock = stage.side_by_side(*(partial(stage.time_to_ready, url) for url in urls))
        yield sooner("Start, hosted page", ours, "a bare page with the stock recipe", stock, 6)
        worlds = [stack.enter_context(stage.world(recipe)) for recipe in RECIPES]
        urls = [f"{world.url}/game?user=GM&tab=bench" for world in worlds]
        yield from _compare(stage, "module in the stand-in", urls)


def first_visit(stage):
    sent = {}

    def visit(recipe):
        with stage.served("site", recipe) as server, stage.new_page(on_disk=True) as page:
            server.intercept = link = SlowLink(stage.folder("site", recipe), 20e6)
            page.goto(server.url, wait_until="commit")
            milliseconds = ready_at(page)
            if recipe == "shipped":  # Count what it keeps for use offline, too.
                page.evaluate("navigator.serviceWorker.ready.then(() => {})")
            sent[recipe] = link.sent
            return milliseconds

    ours, stock = stage.side_by_side(partial(visit, "shipped"), partial(visit, "stock"), runs=3)
    yield sooner("First visit at 20 Mbit/s", ours, "stock recipe", stock, 2)
    yield Line(
        "Sent on a first visit",
        megabytes(sent["shipped"]),
        f"stock recipe, {megabytes(sent['stock'])}",
        target="at most 7.0 MB",
        met=sent["shipped"] <= 7e6,
    )


def others(stage):
    def run(*arguments):
        started = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return (time.perf_counter() - started) * 1000

    page = DIST / "take-ten.html"
    [single] = stage.side_by_side(partial(stage.time_to_ready, page.as_uri()))
    yield Line(f"Start, single file ({megabytes(page.stat().st_size)})", duration(single))
    check = ("-m", "taketen.cli", "check", ROOT / "tests/cases/characters/kira.json", "hide")
    command, bare = stage.side_by_side(partial(run, *check), partial(run, "-c", ""))
    yield Line("`taketen check`, whole run", duration(command), f"bare Python, {duration(bare)}")
