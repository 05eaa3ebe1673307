// The log: cards, newest first, with search, undo and export.
/** @import { View } from "../ui/view.js" */
/** @import { Data } from "../ui/host.js" */
/** @import { Table } from "../ui/table/table.js" */
/** @import { Page } from "./host.js" */
import { html, nothing } from "lit-html";
import { guard } from "lit-html/directives/guard.js";
import { repeat } from "lit-html/directives/repeat.js";
import { checkCard } from "../ui/check/card.js";
import { liveCard } from "../ui/table/live-card.js";
import { mountView } from "../ui/view.js";
import { say, t } from "../ui/wording.js";
import {
  clockCard,
  exportCards,
  findCards,
  readableCards,
  removeCard,
  showCards,
} from "./cards.js";
import { icon, iconButton } from "./icons.js";
import { announce, confirmWindow } from "./windows.js";

const PAGE = 15;
const TIME_OF_DAY = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @typedef {{key: string, text: string, shown: Data}} Entry */

/**
 * Mount it afresh when the GM screen is switched: what it has drawn was cut for one side of it.
 * @param {HTMLElement} element
 * @param {Page} page
 * @param {Table} requests
 */
export function mountLog(element, page, requests) {
  const { store } = page;
  let query = "";
  let limit = PAGE;
  /** @type {Map<string, Entry>} */
  let known = new Map();
  /** @type {(() => Promise<void>)[]} */
  const redos = [];

  async function load() {
    const found = await findCards(page, query, limit + 1);
    const entries = found.slice(0, limit).map((key) => {
      const [text, had] = [store.text(key) ?? "", known.get(key)];
      return had?.text === text ? had : /** @type {Entry} */ ({ key, text });
    });
    const fresh = entries.filter(({ shown }) => !shown);
    const shown = await showCards(
      page,
      fresh.map(({ text }) => text),
    );
    for (const [at, entry] of fresh.entries()) entry.shown = shown[at];
    known = new Map(entries.map((entry) => [entry.key, entry]));
    // A request's buttons depend on who is there to help.
    const people = requests
      .people()
      .map(({ id }) => id)
      .join();
    return { entries, more: found.length > limit, people };
  }

  /** @param {string} key */
  async function remove(key) {
    redos.push(await removeCard(page, key));
    announce(t(page, "page.log.removed"));
  }

  async function undo() {
    const [newest] = await readableCards(page, await findCards(page, query, PAGE));
    if (newest) await remove(newest);
  }

  async function clear() {
    const keys = await readableCards(page, store.keys("card"));
    await store.change(() => Object.fromEntries(keys.map((key) => [key, null])));
  }

  /** @param {Entry} entry */
  function card({ key, shown }) {
    if (shown.problem) {
      return html`<p class="tt-warning">${t(page, "page.kept.card", { cause: shown.problem })}</p>`;
    }
    const at = new Date(shown.at);
    return html`${shown.result ? checkCard(page, shown.result) : nothing}
      ${shown.view ? liveCard(requests, shown.view) : nothing}
      <div class="tt-entry-foot">
        <span title=${Number.isNaN(at.getTime()) ? nothing : TIME_OF_DAY.format(at)}>${say(page, shown.clock)}</span>
        ${
          shown.seconds
            ? html`<button type="button" class="tt-quiet" @click=${() => view.act(() => clockCard(page, key))}>
                ${icon("clock")}${t(page, "page.log.clock", shown)}</button>`
            : nothing
        }
        ${iconButton("trash", t(page, "page.log.remove"), () => view.act(() => remove(key)))}
      </div>`;
  }

  /** @param {boolean} any Whether there is a card to act on. */
  function tools(any) {
    /** @param {"undo" | "redo" | "download"} name @param {() => unknown} action @param {boolean} open */
    const tool = (name, action, open) =>
      iconButton(name, t(page, `page.log.${name}`), () => view.act(action), !open);
    /** @param {Event} event */
    function search({ target }) {
      [query, limit] = [/** @type {HTMLInputElement} */ (target).value, PAGE];
      view.reload();
    }
    const label = t(page, "page.log.search");
    return html`<div class="tt-log-tools">
      <input type="search" aria-label=${label} placeholder=${label} @input=${search} />
      ${tool("undo", undo, any)} ${tool("redo", () => redos.pop()?.(), redos.length > 0)}
      ${tool("download", () => exportCards(page, query), any)}
    </div>`;
  }

  function older() {
    limit += PAGE;
    view.reload();
  }

  /** @type {View} */
  const view = mountView(element, page, {
    watch: [store],
    load,
    template: ({ entries, more, people }) => html`${tools(entries.length > 0)}
      <ol class="tt-entries">${repeat(
        entries,
        ({ key }) => key,
        (entry) =>
          html`<li class="tt-entry" data-key=${entry.key}>${guard([entry, people], () => card(entry))}</li>`,
      )}</ol>
      ${
        entries.length
          ? nothing
          : html`<p class="tt-empty">${icon("die")}${t(page, query ? "page.log.no-match" : "page.log.empty")}</p>`
      }
      <div class="tt-row tt-log-end">
        ${more ? html`<button type="button" @click=${older}>${t(page, "page.log.older")}</button>` : nothing}
        ${
          entries.length > 1 && page.isGM() && !query
            ? html`<button type="button" class="tt-quiet tt-muted"
                @click=${() => confirmWindow(page, "page.log.clear", {}, clear)}>${t(page, "page.log.clear.title")}</button>`
            : nothing
        }
      </div>`,
  });
  return view.unmount;
}
