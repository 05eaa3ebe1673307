// The page's frame: the bar, the roster, a sheet and the log.
/** @import { Data } from "../ui/host.js" */
/** @import { Page } from "./host.js" */
import { html, nothing, render } from "lit-html";
import { mountSheet } from "../ui/sheet/sheet.js";
import { t } from "../ui/wording.js";
import { mountLog } from "./log.js";
import { seated, subjectOf } from "./members.js";
import { mounted } from "./mounted.js";
import { roster } from "./roster.js";
import { welcome } from "./welcome.js";

/**
 * @typedef {object} App
 * @property {Page} page
 * @property {Data[]} games Each a `Game`.
 * @property {Data} state What this tab is looking at.
 * @property {(change: Data) => void} set
 * @property {(key: string) => void} select
 * @property {(action: () => unknown) => () => Promise<void>} once A listener that ignores a second click.
 */

/** @param {HTMLElement} element @param {Page} page @param {Data[]} games */
export function startApp(element, page, games) {
  let busy = false;
  /** @type {App} */
  const app = {
    page,
    games,
    state: { ...history.state },
    set(change) {
      history.replaceState(Object.assign(app.state, change), "");
      draw();
    },
    select: (member) => app.set({ member }),
    once: (action) => async () => {
      if (busy) return;
      busy = true;
      await page.attempt(action);
      busy = false;
    },
  };
  function table() {
    const members = seated(page);
    const current = members.find(({ key }) => key === app.state.member) ?? members[0];
    return html`<div class="tt-columns">
      <nav class="tt-roster" aria-label=${t(page, "page.roster.party")}>${roster(app, members, current)}</nav>
      <main class="tt-main">${
        current
          ? html`<h2>${current.character.name}</h2>
            ${mounted(current.key, (into) => mountSheet(into, page, subjectOf(page, current.key)))}`
          : nothing
      }</main>
      <aside class="tt-log">${mounted("log", (into) => mountLog(into, page))}</aside>
    </div>`;
  }
  const draw = () =>
    render(
      html`<header class="tt-bar"><h1>${t(page, "title")}</h1></header>${page.table().game ? table() : welcome(app)}`,
      element,
    );
  page.store.subscribe(draw);
  draw();
}
