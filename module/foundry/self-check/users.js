// Reaching each user who is online, by socket and by query; and answering when reached.
/** @import { ReachedUserInput, SightingsInput } from "../../engine/bridge.js" */
/** @import { Probe } from "./run.js" */
import { randomId } from "../../shared/ids.js";
import { Listeners } from "../../shared/listeners.js";
import { needConnection } from "../chat.js";
import { emit, listen } from "../requests/wire.js";
import { engine } from "../settings.js";
import { comesTrue, within } from "./patience.js";

const QUERY = "take-ten.self-check";
const ANSWER_SECONDS = 6;

/** @type {Listeners<[answer: Record<string, unknown>, sender: User]>} */
const answers = new Listeners();

const ownState = () => ({ version: BUILD_VERSION, engine: engine.state });

export function answerSelfChecks() {
  CONFIG.queries[QUERY] = async () => ownState();
  listen("self-check", { fromGM: true, texts: ["call"] }, ({ call }) =>
    emit("self-check-answer", { call, ...ownState() }),
  );
  listen("self-check-answer", { texts: ["call"] }, answers.tell);
}

const othersOnline = () => game.users.filter((user) => user.active && !user.isSelf);

/**
 * Nothing that another browser sent is passed on as it came.
 * @param {Probe} probe
 * @param {User} user
 * @param {unknown} answer
 * @returns {ReachedUserInput}
 */
function reached({ numberFor }, user, answer) {
  return {
    number: numberFor(user.name),
    gm: user.isGM,
    online: user.active,
    answered: Boolean(answer),
    same_version: Object(answer).version === BUILD_VERSION,
    engine_failed: Object(answer).engine === "failed",
  };
}

/** @param {Probe} probe @returns {Promise<SightingsInput["socket"]>} */
export async function reachBySocket(probe) {
  needConnection();
  const [users, call] = [othersOnline(), randomId()];
  /** @type {Map<User, unknown>} */
  const heard = new Map();
  const stop = answers.subscribe((answer, user) => answer.call === call && heard.set(user, answer));
  probe.signal.addEventListener("abort", stop);
  emit("self-check", { call });
  const settled = (/** @type {User} */ user) => heard.has(user) || !user.active;
  await comesTrue(ANSWER_SECONDS, probe.signal, () => users.every(settled));
  return { users: users.map((user) => reached(probe, user, heard.get(user))) };
}

/** @param {Probe} probe @returns {Promise<SightingsInput["query"]>} */
export async function reachByQuery(probe) {
  needConnection();
  const users = othersOnline();
  const ask = (/** @type {User} */ user) =>
    within(ANSWER_SECONDS, probe.signal, () =>
      user.query(QUERY, {}, { timeout: 1000 * ANSWER_SECONDS }),
    ).catch(probe.aside);
  const given = await Promise.all(users.map(ask));
  return {
    allowed: game.user.hasPermission("QUERY_USER"),
    users: users.map((user, at) => reached(probe, user, given[at])),
  };
}
