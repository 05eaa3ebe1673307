// The macro API's functions for requests. See docs/request-api.md.
/** @import { Data } from "../../ui/host.js" */
import { openComposer } from "../../ui/table/composer.js";
import { newId } from "../../ui/table/table.js";
import { findActor } from "../api.js";
import { problem } from "../notify.js";
import { actorWith, people, selectedIds } from "./actors.js";
import { describe, follow } from "./links.js";
import { openLog } from "./log.js";
import { begin, table } from "./table.js";

/**
 * @param {any} who "selected", "present", or any number of actors, tokens, UUIDs or names.
 * @returns {Promise<string[]>}
 */
async function idsOf(who) {
  if (who === "selected") return selectedIds();
  if (who === "present") return people().flatMap(({ id, present }) => (present ? [id] : []));
  /** A player may name an opponent whose sheet is closed to them. @param {any} one */
  async function idOf(one) {
    const actor = one instanceof Object && "actor" in one ? one.actor : one;
    if (actor instanceof Actor) return actor.uuid;
    return typeof one === "string" && actorWith(one) ? one : (await findActor(one ?? "")).uuid;
  }
  return Promise.all((who instanceof Set ? [...who] : [who].flat()).map(idOf));
}

/**
 * @param {string | Data} what Shorthand, or a `Draft`.
 * @param {Data} more
 */
async function draftOf(what, more) {
  const given = typeof what === "string" ? (await describe(what)).draft : what;
  const { who = "selected", against = [], ...rest } = { ...given, ...more };
  return { ...rest, who: await idsOf(who), against: await idsOf(against) };
}

function needGM() {
  if (!game.user.isGM) throw problem("table.refusal.gm-only");
}

export const tableApi = {
  /** @param {string | Data} what @param {Data} [more] */
  async request(what, more = {}) {
    return begin({ draft: await draftOf(what, more) });
  },

  /** @param {string | Data} [what] @param {Data} [more] */
  async compose(what = {}, more = {}) {
    needGM();
    openComposer(table(), await draftOf(what, more));
  },

  /** @param {string} text */
  async link(text) {
    return (await follow(String(text))) ?? null;
  },

  /** @param {string} id */
  async viewRequest(id) {
    return structuredClone(await table().view(String(id)));
  },

  /** @param {string} id @param {Data} event */
  async updateRequest(id, event) {
    await table().send(String(id), { id: newId(), ...event });
    return tableApi.viewRequest(id);
  },

  async log() {
    needGM();
    openLog();
  },
};
