"""The guard against double clicks, with a mouse, a finger and a keyboard."""

from pathlib import Path

import pytest

GUARD = Path(__file__).parents[2] / "module/shared/gestures.js"
PAGE = """
<meta name="viewport" content="width=device-width">
<style>button { width: 120px; height: 60px }</style>
<div id="outer"><div id="inner">
  <p><button>Roll</button> <button>Take 10</button></p>
  <p data-repeats><button>More</button></p>
  <p><button data-becomes="<button>Remove skill</button>">Remove use</button></p>
  <p><button data-becomes="<button data-repeats>Wait</button>">Begin</button></p>
</div></div>
"""
SCRIPT = """
dropSecondClicks(outer);
dropSecondClicks(inner);
window.pressed = [];
inner.addEventListener("click", ({ target }) => {
  pressed.push(target.textContent);
  if (target.dataset.becomes) target.outerHTML = target.dataset.becomes;
});
"""


@pytest.fixture
def page(browser):
    with browser.new_context(has_touch=True) as context:
        page = context.new_page()
        page.set_content(PAGE)
        page.add_script_tag(content=GUARD.read_text(encoding="utf-8") + SCRIPT, type="module")
        page.wait_for_function("window.pressed")
        yield page


def middle(page, name):
    box = page.get_by_role("button", name=name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_click(page, name):
    page.mouse.dblclick(*middle(page, name))


def taps(page, *presses):
    """Tap each button at its time, as a browser that counts every tap as a first click."""
    page.evaluate(
        """(taps) => taps.forEach(([[clientX, clientY], at]) => {
          const target = document.elementFromPoint(clientX, clientY);
          target.dispatchEvent(new PointerEvent("pointerdown", { pointerType: "touch" }));
          const click = new MouseEvent("click", { bubbles: true, detail: 1, clientX, clientY });
          target.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: at }));
        })""",
        [(middle(page, name), at) for name, at in presses],
    )


def double_tap(page, name):
    taps(page, (name, 0), (name, 150))


@pytest.mark.parametrize("twice", [double_click, double_tap])
def test_twice_is_one_press_unless_the_control_repeats(page, twice):
    for name in ["Roll", "More", "Remove use", "Begin"]:
        twice(page, name)
    assert page.evaluate("pressed") == ["Roll", "More", "More", "Remove use", "Begin"]


def test_taps_apart_in_time_or_place_all_count(page):
    taps(page, ("Roll", 0), ("Roll", 500), ("Take 10", 600))
    assert page.evaluate("pressed") == ["Roll", "Roll", "Take 10"]


def test_every_key_press_counts(page):
    page.get_by_role("button", name="Roll").tap()
    for _ in range(2):
        page.get_by_role("button", name="Roll").press("Enter")
    assert page.evaluate("pressed") == ["Roll"] * 3
