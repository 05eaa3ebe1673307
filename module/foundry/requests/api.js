// The macro API's functions for requests. See docs/request-api.md.
/** @import { DraftInput } from "../../engine/bridge.js" */
/** @import { NewEvent } from "../../ui/requests/host.js" */
import { randomId } from "../../shared/ids.js";
import { openComposer } from "../../ui/requests/composer.js";
import { targetedId } from "../../ui/requests/inputs.js";
import { actorOf, findActor } from "../find-actor.js";
import { problem } from "../notify.js";
import { actorWith, people, selectedIds } from "./actors.js";
import { begin, requests, tellMacros } from "./host.js";
import { describeLink, follow } from "./links.js";
import { openLog } from "./log.js";

/** @typedef {Partial<Omit<DraftInput, "who" | "against" | "target">> & {who?: unknown, against?: unknown, target?: unknown}} MacroDraft */

/**
 * @param {unknown} who "selected", "present", or any number of actors, tokens, UUIDs or names.
 * @returns {Promise<string[]>}
 */
async function idsOf(who) {
  if (who === "selected") return selectedIds();
  if (who === "present") return people().flatMap(({ id, present }) => (present ? [id] : []));
  /** A player may name an opponent whose sheet is closed to them. @param {unknown} one */
  async function idOf(one) {
    const actor = typeof one === "string" ? actorWith(one) : actorOf(one);
    return (actor ?? (await findActor(one ?? ""))).uuid;
  }
  return Promise.all((who instanceof Set ? [...who] : [who].flat()).map(idOf));
}

/** @param {unknown} target An actor, token, UUID or name; or "targeted". */
export async function targetOf(target) {
  if (target === "targeted") return targetedId(requests);
  return target ? ((await idsOf(target))[0] ?? "") : "";
}

/**
 * @param {string | MacroDraft} what Shorthand, or a draft.
 * @param {MacroDraft} more
 */
async function draftOf(what, more) {
  const given = typeof what === "string" ? (await describeLink(what)).draft : what;
  const { who = "selected", against = [], target, posts, ...rest } = { ...given, ...more };
  /** @param {[string, string[]]} entry */
  const byId = async ([name, conditions]) => [(await idsOf(name))[0], conditions];
  return {
    ...rest,
    who: await idsOf(who),
    against: await idsOf(against),
    posts: Object.fromEntries(await Promise.all(Object.entries(posts ?? {}).map(byId))),
    target: await targetOf(target),
  };
}

function needGM() {
  if (!game.user.isGM) throw problem("requests.refusal.gm-only");
}

export const requestApi = {
  /** @param {string | MacroDraft} what @param {MacroDraft} [more] */
  async request(what, more = {}) {
    return begin({ draft: { options: [], ...(await draftOf(what, more)) } });
  },

  /** @param {string | MacroDraft} [what] @param {MacroDraft} [more] */
  async compose(what = {}, more = {}) {
    needGM();
    openComposer(requests, await draftOf(what, more));
  },

  /** @param {string} text */
  async link(text) {
    return (await follow(String(text))) ?? null;
  },

  /** @param {string} id */
  viewRequest: (id) => requests.view(String(id)),

  /** @param {string} id @param {NewEvent} event */
  async updateRequest(id, event) {
    await requests.send(String(id), { id: randomId(), ...event });
    return tellMacros(String(id));
  },

  async log() {
    needGM();
    openLog();
  },
};
