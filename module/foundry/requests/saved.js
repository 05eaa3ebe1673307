// Saved requests. They hold DCs, so the world has them only sealed.
/** @import { SavedRequest } from "../../engine/bridge.js" */
/** @import { Saved, SavedRequests } from "../../ui/requests/host.js" */
import { randomId } from "../../shared/ids.js";
import { Queue } from "../../shared/queue.js";
import { host } from "../host.js";
import { dragLink } from "../hotbar.js";
import { guarded, problem } from "../notify.js";
import { askForPassphrase, needUnlocked, sealStatus } from "./passphrase.js";
import { adopt, caughtUp, sealState, sync } from "./sealed.js";
import { keep, list, take } from "./vault.js";
import { TAB } from "./wire.js";

const changes = new Queue();
/** Players' clicks for which the GM has been asked to unlock. Each is sent again until then. */
const asked = new Set();

/** @param {SavedRequest} entry */
const isLive = (entry) => Boolean(entry.draft) && !entry.removed;

/** Python has checked its draft. @param {SavedRequest} entry */
const asSaved = (entry) => /** @type {Saved} */ (entry);

/** A locked browser's own copies may be out of date, so it uses none of them. */
async function current() {
  await caughtUp();
  return sealState() === "locked" ? [] : list("saved");
}

/** @param {string} id */
export async function findSaved(id) {
  return (await current()).find((each) => each.id === id && isLive(each));
}

/**
 * Before a player's click on a link. While this browser is locked the click gets no reply, and waits.
 * @param {string} click
 * @param {User} player
 */
export async function readyForLink(click, player) {
  if (sealState() !== "locked") return caughtUp();
  if (!asked.has(click)) askForPassphrase();
  asked.add(click);
  throw problem("requests.sealed.player-waits", { name: player.name });
}

/**
 * Stored here first, so that neither a closed window nor a failed write loses it.
 * @param {string} id
 * @param {(old: SavedRequest, all: SavedRequest[]) => Promise<Partial<SavedRequest>> | Partial<SavedRequest>} fieldsOf
 */
async function change(id, fieldsOf) {
  await needUnlocked();
  await changes.run(async () => {
    const all = await current();
    const old = (await take("saved", id)) ?? /** @type {SavedRequest} */ ({ id });
    const { name, draft, linked, removed } = { ...old, ...(await fieldsOf(old, all)) };
    const changed = { name, draft, linked, removed, by: TAB };
    const entry = await host.engine.call("stored.revise-saved", { old, changed });
    await keep("saved", [entry]).finally(guarded(sync));
  });
}

/** Move this browser's saved requests into the world, with the GM's help if that needs a passphrase. */
export async function moveIn() {
  if (sealState() === "open") return sync();
  if ((await list("saved")).some(isLive)) askForPassphrase();
}

/** @param {SavedRequest[]} entries From a file. */
export async function importSaved(entries) {
  const here = await list("saved");
  const { saved } = await host.engine.call("stored.reconcile-saved", { here, world: entries });
  await adopt(saved, here);
  await moveIn();
}

/** @type {SavedRequests} */
export const savedRequests = {
  async list() {
    const all = await current();
    const removed = all.filter((each) => each.draft && each.removed);
    return {
      entries: all
        .filter(isLive)
        .map(asSaved)
        .sort((a, b) => a.name.localeCompare(b.name)),
      locked: sealState() === "locked",
      removed: removed.sort((a, b) => b.removed - a.removed)[0],
    };
  },
  async save(given, edit) {
    const id = given ?? randomId();
    await change(id, async (old, all) => {
      const taken = all.filter((each) => each.id !== id && isLive(each)).map(({ name }) => name);
      return { ...(await edit(old.draft ? asSaved(old) : undefined, taken)), removed: 0 };
    });
    if (sealState() === "unsealed") askForPassphrase();
    return id;
  },
  remove: (id) => change(id, () => ({ removed: Date.now() })),
  putBack: (id) => change(id, () => ({ removed: 0 })),
  async link(id) {
    if (!(await findSaved(id))?.linked) await change(id, () => ({ linked: true }));
    return `@TakeTen[id=${id}]`;
  },
  drag: (event, id) => dragLink(event, `id=${id}`),
  status: sealStatus,
};
