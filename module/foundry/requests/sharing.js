// Requests go from GM to GM by queries, which reach one user alone.
//
// A query does not say who sent it, and the socket, which does, is heard by all. So a tab first
// sends a key and a password by query, then says the password on the socket. That ties the key,
// which no player has seen, to a GM. Secrets are taken only with such a key, and never replied.
/** @import { KeptRequest } from "../../engine/bridge.js" */
import { randomId } from "../../shared/ids.js";
import { report } from "../notify.js";
import { keep, list } from "./vault.js";
import { emit, listen } from "./wire.js";

const TIMEOUT = { timeout: 20_000 };
const BATCH = 20;
const MOST_SHARED = 500;
const MOST_UNVOUCHED = 100;

const KEY = randomId() + randomId();
/** Keys by their passwords, until a GM says one. @type {Map<string, string>} */
const unvouched = new Map();
/** @type {Set<string>} */
const trusted = new Set();

const otherGMs = () => game.users.filter((user) => user.isGM && user.active && !user.isSelf);

export function registerSharing() {
  CONFIG.queries["take-ten.key"] = async (sent) => {
    const { password, key } = Object(sent);
    if (typeof password !== "string" || typeof key !== "string") return false;
    if (unvouched.size >= MOST_UNVOUCHED) unvouched.clear();
    unvouched.set(password, key);
    return true;
  };
  listen("vouch", { fromGM: true, texts: ["password"] }, ({ password }) => {
    const key = unvouched.get(password);
    if (key) trusted.add(key);
    unvouched.delete(password);
  });
  CONFIG.queries["take-ten.secrets"] = async (sent) => {
    const { key, entries } = Object(sent);
    if (!game.user.isGM || !trusted.has(key)) return false;
    await keep("requests", entries).catch(report);
    return true;
  };
}

/** @param {User} user */
async function introduce(user) {
  const password = randomId();
  await user.query("take-ten.key", { key: KEY, password }, TIMEOUT);
  emit("vouch", { password });
}

/**
 * @param {User} user
 * @param {KeptRequest[]} entries
 */
async function push(user, entries) {
  const send = () => user.query("take-ten.secrets", { key: KEY, entries }, TIMEOUT);
  if (await send()) return;
  await introduce(user); // that GM now has another tab listening
  await send();
}

/** A GM who is loading or leaving cannot be reached, and is sent everything on arrival. */
const unreachable = () => {};

/**
 * @param {KeptRequest[]} entries
 * @param {User[]} [users]
 */
export async function share(entries, users = otherGMs()) {
  for (let start = 0; start < entries.length; start += BATCH) {
    const batch = entries.slice(start, start + BATCH);
    await Promise.all(users.map((user) => push(user, batch).catch(unreachable)));
  }
}

/** @param {User[]} [users] */
export async function shareAll(users = otherGMs()) {
  if (!users.length) return;
  // At once, even with nothing to send: later, players could take it as the sign of a secret.
  await Promise.all(users.map((user) => introduce(user).catch(unreachable)));
  await share(await list("requests", MOST_SHARED), users);
}
