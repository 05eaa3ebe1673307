// The people at the table, as subjects of the shared views.
/** @import { Data, Subject } from "../ui/host.js" */
/** @import { Page } from "./host.js" */
import { html, nothing } from "lit-html";
import { makeCheck } from "../ui/check/make-check.js";
import { say, t } from "../ui/wording.js";
import { postResult } from "./cards.js";
import { newId, rollD20 } from "./random.js";

/** @typedef {{key: string, character: Data, npc: boolean} & Data} Seated A `Member` record, with its key. */

/** Everybody, in every game. @param {Page} page @returns {Seated[]} */
export function everybody({ store }) {
  return store.keys("member").map((key) => ({ key, ...store.get(key) }));
}

/** Those of the game in play who may be seen now. @param {Page} page */
export function seated(page) {
  const { game, screen } = page.table();
  return everybody(page).filter(
    ({ character, npc }) => character.game === game && !(npc && screen),
  );
}

/**
 * A new member's key and record. A character without an id gets one, to be known by after a move.
 * @param {Data} member
 * @returns {[string, Data]}
 */
export function seat(member) {
  const id = newId();
  const character = { ...member.character, id: member.character.id || id };
  return [`member:${id}`, { format: 1, ...member, character }];
}

/**
 * @param {Page} page
 * @param {string} key
 * @param {Data} change
 */
export function changeMember({ store }, key, change) {
  return store.change((read) => ({ [key]: { ...present(read(key)), ...change } }));
}

/** @param {Data | undefined} member */
function present(member) {
  if (!member) throw { notice: { code: "page.member.gone" } };
  return member;
}

/**
 * @param {Page} page
 * @param {string} key
 * @returns {Subject}
 */
export function subjectOf(page, key) {
  const { store } = page;
  const member = () => present(store.get(key));
  return {
    id: key,
    load: async () => ({ character: member().character }),
    save(character) {
      const base = JSON.stringify(member().character);
      return store.change((read) => {
        const now = present(read(key));
        // This was worked out from a character that is out of date: storing it would undo a change.
        if (JSON.stringify(now.character) !== base) throw { notice: { code: "page.member.raced" } };
        return { [key]: { ...now, character } };
      });
    },
    subscribe: (listener) =>
      store.subscribe((keys) => (keys.includes(key) || keys.includes("table")) && listener()),
    editable: () => true,
    banner: () => unreadBanner(page, store.get(key)?.unread ?? []),
    threatened: () => store.get(key)?.threatened ?? page.table().threatened,
    async check(order) {
      const { character, npc } = member();
      const result = await makeCheck(page, character, order, async () => ({ face: rollD20() }));
      await postResult(page, result, npc);
    },
  };
}

/** @param {Page} page @param {Data[]} notices */
function unreadBanner(page, notices) {
  if (!notices.length) return nothing;
  return html`<details class="tt-warning tt-screen-only">
    <summary>${t(page, "page.member.unread", { count: notices.length })}</summary>
    <ul>${notices.map((notice) => html`<li>${say(page, notice)}</li>`)}</ul>
    <p>${t(page, "page.member.unread-hint")}</p>
  </details>`;
}

/**
 * The changes that make one member an exception, or switch the whole table and end every exception.
 * @param {Page} page
 * @param {(key: string) => any} read
 * @param {boolean} on
 * @param {string} [key]
 * @returns {Record<string, Data>}
 */
export function threatChanges(page, read, on, key) {
  const table = read("table");
  if (key)
    return { [key]: { ...present(read(key)), threatened: on === table.threatened ? null : on } };
  const excepted = everybody(page).filter((member) => member.threatened !== null);
  return {
    ...Object.fromEntries(excepted.map(({ key }) => [key, { ...read(key), threatened: null }])),
    table: { ...table, threatened: on },
  };
}
