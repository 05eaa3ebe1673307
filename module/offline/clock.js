/** @import { Data } from "../ui/host.js" */
/** @import { Page } from "./host.js" */
import { html } from "lit-html";
import { mountView } from "../ui/view.js";
import { numberField } from "../ui/widgets.js";
import { say, t } from "../ui/wording.js";

/** @param {Page} page @returns {Promise<Data>} A `ClockFace`. */
export const readClock = (page) => page.engine.call("offline.clock", { clock: page.worldTime() });

/** @param {Page} page */
export function openClock(page) {
  const title = t(page, "page.clock.title");
  page.openWindow({ id: "clock", title, width: 420, mount: (into) => mountClock(into, page) });
}

/** @param {HTMLElement} element @param {Page} page */
function mountClock(element, page) {
  /** @type {Data} */
  let typed = {};
  /** @param {number} seconds */
  const advance = (seconds) => page.setTable(({ clock }) => ({ clock: clock + seconds }));

  /** @param {Data} face */
  function template(face) {
    const parts = ["day", "hour", "minute"];
    /** @param {SubmitEvent} event */
    function set(event) {
      event.preventDefault();
      const moment = Object.fromEntries(parts.map((part) => [part, typed[part] ?? face[part]]));
      view.act(async () => {
        await page.setTable({ clock: await page.engine.call("offline.moment", moment) });
        typed = {};
      });
    }
    /** @param {string} part */
    const field = (part) =>
      numberField(
        t(page, `page.clock.${part}`),
        typed[part] ?? face[part],
        (text) => Object.assign(typed, { [part]: text }),
        { eager: true },
      );
    return html`<div class="tt-stack tt-clock">
      <output>${say(page, face.reading)}</output>
      <div class="tt-clock-steps" data-repeats>${face.steps.map(
        (/** @type {[number, Data]} */ [seconds, time]) =>
          html`<button type="button" @click=${() => view.act(() => advance(seconds))}>
            ${t(page, "page.clock.step", { time })}</button>`,
      )}</div>
      <form class="tt-row" @submit=${set}>
        ${parts.map(field)}<button type="submit">${t(page, "page.clock.set")}</button>
      </form>
      <p class="tt-hint">${t(page, "page.clock.hint")}</p>
    </div>`;
  }
  const view = mountView(element, page, { load: () => readClock(page), template });
  return view.unmount;
}
