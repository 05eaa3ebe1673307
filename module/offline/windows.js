// Windows, passing notes and announcements.
/** @import { Window } from "../ui/host.js" */
/** @import { Speaker } from "../ui/wording.js" */
import { html, render } from "lit-html";
import { t } from "../ui/wording.js";
import { icon } from "./icons.js";

const NOTE_SECONDS = 7;
/** @type {Map<string, () => void>} */
const closers = new Map();

/**
 * @param {Speaker} host
 * @param {Window} window
 */
export function openWindow(host, { id, title, width = 560, mount }) {
  closers.get(id)?.();
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "tt-window";
  dialog.ariaLabel = title;
  dialog.style.setProperty("--tt-width", `${width}px`);
  /** @type {(() => void) | undefined} */
  let unmount;
  function close() {
    if (!dialog.isConnected) return;
    closers.delete(id);
    dialog.close();
    dialog.remove();
    unmount?.();
  }
  const body = document.createElement("div");
  body.className = "tt-window-body";
  render(
    html`<div class="tt-window-head"><h2 tabindex="-1" autofocus>${title}</h2>
        <button type="button" class="tt-quiet" aria-label=${t(host, "common.close")} @click=${close}>
          ${icon("close")}</button></div>
      ${body}<div class="tt-hidden tt-announcer" aria-live="polite"></div>`,
    dialog,
  );
  dialog.addEventListener("close", close);
  closers.set(id, close);
  dialog.showModal();
  unmount = mount(body, close);
}

export function closeWindows() {
  for (const close of [...closers.values()]) close();
}

/** What is in front: behind an open window, the page can be neither used nor heard. */
const front = () => [...document.querySelectorAll("dialog")].at(-1) ?? document.body;

/** Say something to a screen reader. @param {string} text */
export function announce(text) {
  // After a moment, so that the window which made the check has closed.
  setTimeout(() => {
    const line = Object.assign(document.createElement("p"), { textContent: text });
    front().querySelector(".tt-announcer")?.append(line);
    setTimeout(() => line.remove(), NOTE_SECONDS * 1000);
  }, 100);
}

/**
 * @param {string} text
 * @param {"info" | "warning" | "error"} level
 */
export function notify(text, level) {
  announce(text);
  document.querySelector(".tt-note")?.remove();
  const note = document.body.appendChild(document.createElement("div"));
  Object.assign(note, { className: `tt-note tt-${level}`, textContent: text, popover: "manual" });
  note.showPopover();
  setTimeout(() => note.remove(), NOTE_SECONDS * 1000);
}

/**
 * @param {string} name
 * @param {string | Blob} contents
 */
export function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
