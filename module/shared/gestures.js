// One gesture does one thing, however eagerly it is made.

const DOUBLE_TAP_MILLISECONDS = 350;
const DOUBLE_TAP_PIXELS = 30;

// Shared by all elements, because a first click may put another view under the second.
/** @type {{event: MouseEvent, repeats: boolean} | undefined} */
let lastClick;
let touching = false;

/** @type {Set<unknown>} */
const underWay = new Set();

/**
 * Swallow the second click of a double click or double tap on a button or link in this element.
 * Every click counts on a control that is marked `data-repeats`, or is inside such an element.
 * @param {HTMLElement} element
 */
export function dropSecondClicks(element) {
  element.addEventListener("pointerdown", notePointer, { capture: true });
  element.addEventListener("click", judgeClick, { capture: true });
}

/**
 * Run an action, unless one with the same key is under way.
 * @template T
 * @param {unknown} key Any value; keys are compared as in a `Set`.
 * @param {() => T | Promise<T>} action
 * @returns {Promise<T | undefined>} Undefined if the action was ignored.
 */
export async function once(key, action) {
  if (underWay.has(key)) return undefined;
  underWay.add(key);
  try {
    return await action();
  } finally {
    underWay.delete(key);
  }
}

/** Safari's click does not say that it came from a finger. @param {PointerEvent} event */
function notePointer(event) {
  touching = event.pointerType === "touch";
}

/** @param {MouseEvent} event */
function judgeClick(event) {
  const before = lastClick;
  // A key or a script gives no count, and an element around this one may have judged already.
  if (!event.detail || event === before?.event) return;
  const target = /** @type {Element} */ (event.target);
  const repeats = Boolean(target.closest("[data-repeats]"));
  lastClick = { event, repeats };
  const second = event.detail > 1 || (touching && before && isDoubleTap(before.event, event));
  if (!second || (repeats && before?.repeats) || !target.closest("button, a")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} first @param {MouseEvent} second */
function isDoubleTap(first, second) {
  return (
    second.timeStamp - first.timeStamp < DOUBLE_TAP_MILLISECONDS &&
    Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP_PIXELS
  );
}
