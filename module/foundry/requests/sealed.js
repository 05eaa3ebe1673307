// The world's sealed copy of the saved requests, kept in step with this browser's own.
//
// A setting is replaced whole, and the last writer wins. So each browser that can open it takes what
// is newer there, and writes back whatever it lacks. That one step also moves existing requests in,
// and mends a copy that has been damaged, emptied or rolled back.
/** @import { SavedRequest } from "../../engine/bridge.js" */
/** @import { Box, Key } from "./cipher.js" */
import { Listeners } from "../../shared/listeners.js";
import { Queue } from "../../shared/queue.js";
import { t } from "../../ui/wording.js";
import { needConnection } from "../chat.js";
import { host, MODULE_ID } from "../host.js";
import { guarded, problem } from "../notify.js";
import { deriveKey, fits, seal, unseal } from "./cipher.js";
import { keep, list } from "./vault.js";

const FORMAT = 1;

/** Tells that the world's copy, or this browser's means to open it, has changed. */
export const sealChanges = new Listeners();
const writes = new Queue();
/** The keys, where the browser refuses to store them. @type {Key[] | undefined} */
let unstoredKeys;
/** The latest reading, and what it was of. @type {{of: string, done: Promise<unknown>} | undefined} */
let latest;
let isBehind = false;

export function registerSealed() {
  const onChange = guarded(() => game.ready && game.user.isGM && sync());
  game.settings.register(MODULE_ID, "saved", {
    scope: "world",
    type: Object,
    default: {},
    onChange,
  });
  // The passphrase has been given in another tab.
  addEventListener("storage", ({ key }) => game.ready && key === keysName() && onChange());
}

const stored = () => Object(game.settings.get(MODULE_ID, "saved"));
const isNewerFormat = () => stored().format > FORMAT;

/** The first is in use. Any others were left under a forgotten passphrase. @returns {Box[]} */
function boxes() {
  const found = stored().boxes;
  return Array.isArray(found) ? found.filter((box) => typeof box?.salt === "string") : [];
}

const keysName = () => `${MODULE_ID}.keys.${game.world.id}.${game.user.id}`;

/** Oldest first. The last one seals. @returns {Key[]} */
function keys() {
  try {
    return unstoredKeys ?? JSON.parse(localStorage.getItem(keysName()) ?? "[]");
  } catch {
    return [];
  }
}

/** @param {Key[]} held */
function holdKeys(held) {
  try {
    localStorage.setItem(keysName(), JSON.stringify(held));
    unstoredKeys = undefined;
  } catch {
    unstoredKeys = held; // the passphrase is asked for again after a reload
  }
}

/** @param {Box} box */
const keyTo = (box) => keys().find((key) => key.salt === box.salt);

/** @returns {"unsealed" | "locked" | "open"} */
export function sealState() {
  const [box] = boxes();
  if (isNewerFormat() || (box && !keyTo(box))) return "locked";
  return keys().length ? "open" : "unsealed";
}

/** Names the passphrase that is in use, so that a form can tell when another GM has set one. */
export const currentSalt = () => boxes()[0]?.salt;
export const hasForgottenBoxes = () => boxes().length > 1;
export const worldIsBehind = () => isBehind;

/** Take in what is newer in the world. `stale` says that the world must be written. */
async function compare() {
  const all = boxes();
  const contents = all.flatMap((box) => {
    const key = keyTo(box);
    return key ? [/** @type {SavedRequest[] | undefined} */ (unseal(key, box))] : [];
  });
  const before = await list("saved");
  let [saved, differs] = [before, true];
  // The box in use comes last, since it is the one to compare with.
  for (const world of contents.toReversed()) {
    const found = await host.engine.call("stored.reconcile-saved", {
      here: saved,
      world: world ?? [],
    });
    [saved, differs] = [found.saved, found.world_is_behind];
  }
  await adopt(saved, before).catch(console.warn); // they stay in memory, and in the world
  const damaged = contents.includes(undefined);
  const stale = differs || damaged || contents.length > 1 || all[0]?.salt !== keys().at(-1)?.salt;
  return { saved, stale, damaged };
}

/**
 * Keep those that reconciling has changed.
 * @param {SavedRequest[]} saved
 * @param {SavedRequest[]} before
 */
export function adopt(saved, before) {
  const revisions = new Map(before.map((each) => [each.id, each.revision]));
  const newer = saved.filter((each) => each.revision !== revisions.get(each.id));
  return keep("saved", newer);
}

/** Resolves once this browser holds all that it can read in the world. It waits for no write. */
export async function caughtUp() {
  if (sealState() !== "open") return;
  const of = JSON.stringify([boxes().map((box) => box.check), keys()]);
  if (latest?.of !== of) latest = { of, done: compare() };
  await latest.done.catch((error) => {
    latest = undefined;
    throw error;
  });
}

/** Bring this browser and the world into step. */
export function sync() {
  sealChanges.tell();
  return writes.run(async () => {
    for (let settled = false; !settled && sealState() === "open"; ) {
      const before = JSON.stringify([stored(), keys()]);
      const { saved, stale, damaged } = await compare();
      settled = before === JSON.stringify([stored(), keys()]); // or somebody wrote meanwhile
      if (!settled) continue;
      if (damaged) host.notify(t(host, "requests.sealed.damaged"), "warning");
      const sealed = boxes().filter((box) => !keyTo(box));
      await (stale ? write(saved, sealed) : note(false));
    }
  });
}

/** @param {boolean} behind */
function note(behind) {
  isBehind = behind;
  sealChanges.tell();
}

/**
 * @param {SavedRequest[]} saved
 * @param {Box[]} others
 */
async function write(saved, others, key = /** @type {Key} */ (keys().at(-1))) {
  try {
    needConnection();
    const value = { format: FORMAT, boxes: [seal(key, saved), ...others] };
    await game.settings.set(MODULE_ID, "saved", value);
    note(false);
  } catch (error) {
    note(true);
    throw problem("requests.sealed.not-written", { detail: Object(error).message });
  }
}

/**
 * Open the box in use or, if that is open, one that was left under a forgotten passphrase.
 * @param {string} passphrase
 * @param {(done: number) => void} onProgress
 */
export async function unlock(passphrase, onProgress) {
  if (isNewerFormat()) throw problem("requests.sealed.newer");
  const [inUse, ...forgotten] = boxes();
  const wasLocked = sealState() === "locked";
  for (const box of wasLocked ? [inUse] : forgotten) {
    const key = await deriveKey(passphrase, onProgress, box.salt);
    if (!fits(key, box)) continue;
    const useful = keys().filter(({ salt }) => forgotten.some((each) => each.salt === salt));
    holdKeys(wasLocked ? [...useful, key] : [key, ...keys()]);
    return void guarded(sync)();
  }
  throw problem("requests.sealed.wrong");
}

/**
 * Seal all that this browser holds under a new passphrase. A box that it cannot open is kept.
 * @param {string} passphrase
 * @param {(done: number) => void} onProgress
 * @param {string | undefined} replaces The `currentSalt` when the GM was asked.
 */
export async function setPassphrase(passphrase, onProgress, replaces) {
  const key = await deriveKey(passphrase, onProgress);
  await writes.run(async () => {
    const { saved } = await compare();
    if (isNewerFormat()) throw problem("requests.sealed.newer");
    if (currentSalt() !== replaces) throw problem("requests.sealed.overtaken");
    const before = keys();
    const sealed = boxes().filter((box) => !keyTo(box));
    // Older keys stay: a GM who has yet to hear of this one may write once more under theirs.
    holdKeys([...before, key]);
    await write(saved, sealed, key).catch((error) => {
      holdKeys(before);
      throw error;
    });
  });
}
