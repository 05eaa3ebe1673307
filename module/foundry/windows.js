// The ApplicationV2 shell around every shared view.
/** @import { Unmount, Window } from "../ui/host.js" */
import "../styles/foundry.css";

const { ApplicationV2 } = foundry.applications.api;

const TYPING = "input, textarea, [contenteditable]";

/** @type {Map<string, ViewWindow>} */
const open = new Map();

/**
 * Outside a form, Foundry takes these keys from a focused button: to pick a token, or to pause.
 * @param {HTMLElement} element
 */
export function keepKeys(element) {
  element.addEventListener("keydown", (event) => {
    if (["Tab", "Space", "Enter"].includes(event.code)) event.stopPropagation();
  });
}

class ViewWindow extends ApplicationV2 {
  /** @override */
  static DEFAULT_OPTIONS = {
    id: "take-ten-{id}",
    classes: ["tt-window"],
    window: { icon: "fa-solid fa-dice-d20", resizable: true, contentClasses: ["tt-root"] },
  };

  /** @type {{view: Window, unmount: Unmount} | undefined} */
  #mounted;
  /** @type {HTMLElement | null} */
  #opener = null;

  /** @param {Window} view */
  constructor(view) {
    // A view fills in after the first render, so a window centred then would hang off the screen.
    super({ position: { width: view.width ?? 520, top: 40 + 24 * (open.size % 4) } });
    this.view = view;
  }

  /** @override */
  get title() {
    return this.view.title;
  }

  /** @override */
  async _renderHTML() {
    return this.view;
  }

  /**
   * @override
   * @param {Window} view
   * @param {HTMLElement} content
   */
  _replaceHTML(view, content) {
    if (this.#mounted?.view === view) return; // Views redraw themselves.
    this.#mounted?.unmount();
    this.#mounted = { view, unmount: view.mount(content, () => this.#dismiss()) };
  }

  /** @override */
  async _onFirstRender() {
    keepKeys(this.element);
    // Tab cannot reach a window from outside, so it takes the focus, unless the user is typing.
    const focused = /** @type {HTMLElement | null} */ (this.element.ownerDocument.activeElement);
    if (focused?.matches(TYPING) && !focused.closest(".tt-window")) return;
    this.#opener = focused;
    this.element.tabIndex = -1;
    this.element.focus({ preventScroll: true });
  }

  /** Forgotten at once, so that opening its id during the closing animation makes a new window. */
  #dismiss() {
    this.#forget();
    this.close();
  }

  #forget() {
    if (open.get(this.view.id) === this) open.delete(this.view.id);
  }

  /** @override */
  async _preClose() {
    if (this.element.matches(":focus-within")) this.#opener?.focus({ preventScroll: true });
    this.#forget();
  }

  /** @override */
  _onClose() {
    this.#mounted?.unmount();
    this.#mounted = undefined;
  }
}

/** @param {Window} view */
export function openWindow(view) {
  const shell = open.get(view.id) ?? new ViewWindow(view);
  open.set(view.id, shell);
  shell.view = view;
  const windowId = shell.rendered ? undefined : focusedWindowId();
  shell.render({ force: true, window: { title: view.title, ...(windowId && { windowId }) } });
}

/**
 * The detached browser window that the user is working in, if it is one of ours. A dialog opened
 * in the main one would lie behind it.
 * @returns {string | undefined}
 */
function focusedWindowId() {
  const inUse = [...open.values()].find(({ rendered, element }) => {
    return rendered && element.ownerDocument !== document && element.ownerDocument.hasFocus();
  });
  return Object(inUse?.window).windowId; // only in version 14
}

export function anyWindowOpen() {
  return open.size > 0;
}

/**
 * A settings menu must be an application class; this one only runs an action.
 * @param {() => void} action
 */
export function menuFor(action) {
  return class Menu extends ApplicationV2 {
    /** @override */
    async render() {
      action();
      return this;
    }
  };
}
