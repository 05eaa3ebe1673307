// The rulebook editor, for any host.
/** @import { EntryPlace, OverviewRow, RulebookOverview } from "../../engine/bridge.js" */
/** @import { Host, Unmount } from "../host.js" */
/** @import { Tab } from "./session.js" */
/** @import { Store } from "./storing.js" */
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { errorBox, mountView } from "../view.js";
import { checkbox, segments, starterBadge } from "../widgets.js";
import { say, t } from "../wording.js";
import { entryForm, save } from "./entry.js";
import { filesPage } from "./files.js";
import { matches, searchBox } from "./paging.js";
import { reviewPage } from "./review.js";
import { addButton, rowList, statusBadge } from "./rows.js";
import { Session } from "./session.js";
import { settingsPage } from "./settings.js";

/** @type {Tab[]} */
const TABS = ["skills", "classes", "races", "features", "synergies", "rules", "files"];

/**
 * @param {HTMLElement} element
 * @param {Host} host
 * @param {Store} store
 * @returns {Unmount}
 */
export function mountRulebookEditor(element, host, store) {
  const { view } = new Session(element, host, store, (session) =>
    mountView(element, host, { load: () => session.load(), template: () => editor(session) }),
  );
  return view.unmount;
}

/** @param {Session} session */
function editor(session) {
  const { host, overview, review } = session;
  const undo = () => session.leave(() => session.undo());
  return html`<div class="tt-rb tt-stack">
    <div class="tt-rb-bar">
      <h2 tabindex="-1">${overview?.name ?? t(host, "rulebook.title")}</h2>
      ${starterBadge(host, overview?.starter ?? "")}
      ${host.book().house ? statusBadge(session, "house") : nothing}
      <span class="tt-rb-status" role="status">${session.status}</span>
      <button type="button" ?disabled=${!session.canUndo || !!review} @click=${undo}>
        ${t(host, "rulebook.undo")}
      </button>
    </div>
    ${review ? reviewPage(session, review) : overview ? pages(session, overview) : broken(session)}
  </div>`;
}

/** @param {Session} session */
function broken(session) {
  return html`${errorBox(session.host, session.unreadable)}
    <p>${t(session.host, "rulebook.broken")}</p>
    ${filesPage(session)}`;
}

/**
 * @param {Session} session
 * @param {RulebookOverview} overview
 */
function pages(session, overview) {
  const { host, tab } = session;
  const tabs = TABS.map((value) => ({ value, label: t(host, `rulebook.list.${value}`) }));
  const show = (/** @type {Tab} */ tab) =>
    session.leave(() => Object.assign(session, { tab, opened: undefined }));
  const page = () => {
    if (tab === "rules") return settingsPage(session, overview.settings);
    return tab === "files" ? filesPage(session) : listPage(session, tab, overview.lists[tab] ?? []);
  };
  return html`${segments(t(host, "rulebook.pages"), tab, tabs, show, "tt-tabs")}
    ${overview.notes.map((n) => html`<p class="tt-warning">${say(host, n)}</p>`)}
    ${session.stranded.length ? strandedRanks(session) : nothing}
    ${tab === "skills" && overview.starter ? starterOffer(session, overview.starter) : nothing}
    ${session.leaving ? unsaved(session) : nothing} ${keyed(tab, page())}`;
}

/**
 * @param {Session} session
 * @param {EntryPlace["list"]} list
 * @param {OverviewRow[]} rows
 */
function listPage(session, list, rows) {
  const { host, opened } = session;
  const state = session.page(list);
  const found = rows.filter(
    (row) => matches(say(host, row.name), state) && (!state.changed || row.status !== "shipped"),
  );
  const onlyChanged = (/** @type {boolean} */ changed) => session.update(state, { changed });
  return html`<div class="tt-rb-split" ?data-opened=${!!opened}>
    <div class="tt-rb-list tt-stack">
      ${searchBox(session, t(host, "rulebook.search"), state)}
      <div class="tt-rb-heading">
        ${checkbox(t(host, "rulebook.only-changed"), !!state.changed, onlyChanged)}
        ${addButton(session, { list })}
      </div>
      ${rowList(session, { list }, found, state)}
    </div>
    ${
      opened
        ? entryForm(session, opened)
        : html`<p class="tt-rb-pick tt-muted">${t(host, "rulebook.pick")}</p>`
    }
  </div>`;
}

/**
 * @param {Session} session
 * @param {string} source
 */
function starterOffer(session, source) {
  const bringIn = () =>
    session.leave(() => {
      Object.assign(session, { tab: "files", opened: undefined });
      session.page("files").replacing = true;
      session.focus(".tt-rb-paste");
    });
  return offer("tt-info", t(session.host, "rulebook.starter", { source }), [
    [t(session.host, "rulebook.bring-in"), bringIn],
  ]);
}

/** @param {Session} session */
function strandedRanks(session) {
  const { host, stranded } = session;
  const values = { count: stranded.length, skills: stranded.map((each) => each.name) };
  const move = () =>
    session.leave(() => session.propose({ call: "rulebook.move", args: {}, review: "always" }));
  return offer("tt-warning", t(host, "rulebook.stranded", values), [
    [t(host, "rulebook.move-stranded"), move],
  ]);
}

/** @param {Session} session */
function unsaved(session) {
  const { host, opened, leaving } = session;
  const stay = () => {
    session.leaving = undefined;
    session.focus(".tt-rb-entry :is(input, select)");
  };
  const keep = () => {
    stay();
    if (opened) save(session, opened);
  };
  const discard = () => {
    session.discard();
    if (leaving) session.leave(leaving);
  };
  return offer("tt-warning tt-rb-unsaved", t(host, "rulebook.unsaved"), [
    [t(host, "rulebook.save-them"), keep],
    [t(host, "rulebook.discard"), discard],
    [t(host, "rulebook.keep-editing"), stay],
  ]);
}

/**
 * @param {string} look
 * @param {string} text
 * @param {[string, () => unknown][]} actions
 */
function offer(look, text, actions) {
  return html`<div class="tt-rb-bar tt-rb-offer ${look}" role="group" aria-label=${text}>
    <span>${text}</span>
    ${actions.map(([label, act]) => html`<button type="button" @click=${act}>${label}</button>`)}
  </div>`;
}
