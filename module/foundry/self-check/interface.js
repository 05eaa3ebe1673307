// A window and a link, each made as the module makes its own, and taken away again.
/** @import { SightingsInput } from "../../engine/bridge.js" */
/** @import { Probe } from "./run.js" */
import { randomId } from "../../shared/ids.js";
import { t } from "../../ui/wording.js";
import { host } from "../host.js";
import { comesTrue } from "./patience.js";

/** An ability check, which every rulebook has. */
export const SAMPLE_LINK = "@TakeTen[dex]";
const STEP_SECONDS = 4;

/** @param {Probe} probe @returns {Promise<SightingsInput["window"]>} */
export async function tryWindow({ signal, alive }) {
  /** @type {{element: HTMLElement, close: () => void} | undefined} */
  let shown;
  let closed = false;
  signal.addEventListener("abort", () => closed || shown?.close());
  host.openWindow({
    id: `self-check-${randomId()}`,
    title: t(host, "self-check.window.title"),
    width: 260,
    mount(element, close) {
      shown = { element, close };
      element.textContent = t(host, "self-check.window.text");
      if (signal.aborted) close();
      return () => {
        closed = true;
      };
    },
  });
  await comesTrue(STEP_SECONDS, signal, () => shown?.element.isConnected || closed);
  if (!shown) return { opened: false };
  const { element, close } = shown;
  const visible = await comesTrue(STEP_SECONDS, signal, () => isInView(element));
  const styled = Boolean(getComputedStyle(element).getPropertyValue("--tt-surface"));
  alive();
  close();
  await comesTrue(STEP_SECONDS, signal, () => closed);
  return { opened: true, visible, styled, closed };
}

/** @param {HTMLElement} element */
function isInView(element) {
  const { left, top, right, bottom, height } = element.getBoundingClientRect();
  const page = element.ownerDocument.documentElement;
  const inside = right > 0 && bottom > 0 && left < page.clientWidth && top < page.clientHeight;
  return height > 0 && inside && element.checkVisibility({ visibilityProperty: true });
}

/** @param {Probe} probe @returns {Promise<SightingsInput["link"]>} */
export async function tryLink({ signal }) {
  const holder = Object.assign(document.createElement("div"), { hidden: true });
  const { implementation } = foundry.applications.ux.TextEditor;
  holder.innerHTML = await implementation.enrichHTML(`<p>${SAMPLE_LINK}</p>`);
  signal.throwIfAborted();
  const link = /** @type {HTMLElement | null} */ (holder.querySelector("a.tt-skill-link"));
  if (!link) return { drawn: false };
  // Foundry brings a link to life only once it is in the page.
  document.body.append(holder);
  signal.addEventListener("abort", () => holder.remove());
  return { drawn: true, clickable: await comesTrue(STEP_SECONDS, signal, () => link.onclick) };
}
