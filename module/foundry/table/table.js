// Foundry, as the request views see it. A GM's tab acts at once; a player's writes to the GM.
/** @import { Data } from "../../ui/host.js" */
/** @import { Table } from "../../ui/table/table.js" */
import { newId } from "../../ui/table/table.js";
import { host } from "../host.js";
import { problem } from "../notify.js";
import { actorWith, cast, people } from "./actors.js";
import { findCard, viewOn } from "./messages.js";
import { isPending, post } from "./outbox.js";
import { apply, isCurrent, start, throwDie } from "./runner.js";
import { savedRequests } from "./saved.js";
import { take } from "./vault.js";

/** @type {Set<() => void>} */
const listeners = new Set();

/** Tell open windows that a request or a character has changed. */
export function announce() {
  for (const listener of [...listeners]) listener();
}

/**
 * Make a request, and give its id.
 * @param {{draft: Data, first?: Data, link?: string}} what
 */
export async function begin(what) {
  const id = newId();
  if (!Hooks.call("take-ten.preRequest", what.draft)) return null;
  if (game.user.isGM) {
    const kept = await start(id, what, game.user);
    if (!kept?.cut) Hooks.callAll("take-ten.secret", id);
  } else if (game.users.activeGM) await post(id, what);
  else throw problem("table.foundry.no-gm");
  return id;
}

/** @param {string} id */
async function view(id) {
  const card = findCard(id);
  const kept = game.user.isGM && (await take("requests", id));
  return kept && (!card || isCurrent(kept, card)) ? kept.gm : viewOn(card);
}

/** @returns {Table} */
export const table = () => ({
  host,
  people,
  cast,
  owns: (id) => game.user.isGM || Boolean(actorWith(id)?.isOwner),
  view,
  open: (draft) => begin({ draft }),
  send: (id, event) => (game.user.isGM ? apply(id, event, game.user) : post(id, { event })),
  subscribe(listener) {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  },
  saved: savedRequests,
  rollDie: () => throwDie({ interactive: true, shared: true }),
  pending: isPending,
});
