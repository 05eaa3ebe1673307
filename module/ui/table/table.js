// What the request views need of a host, and the steps that every host takes to run a request.
/** @import { Data, Host } from "../host.js" */
import { ask } from "../view.js";

/**
 * A character that the viewer may name.
 * @typedef {object} Person
 * @property {string} id
 * @property {string} name
 * @property {boolean} npc
 * @property {boolean} [present] A player's character whose player is here; true if absent.
 * @property {boolean} [selected]
 * @property {boolean} [targeted]
 * @property {boolean} [offstage] Listed only when searched for.
 */

/**
 * @typedef {object} SavedRequests
 * @property {() => Promise<{id: string, name: string, draft: Data}[]>} list
 * @property {(name: string, draft: Data) => Promise<unknown>} save Replaces one of that name.
 * @property {(id: string) => Promise<unknown>} forget
 * @property {(id: string) => Promise<string>} [link] Text for a journal, which holds no secret.
 * @property {(event: DragEvent, id: string) => void} [drag]
 */

/**
 * @typedef {object} Table
 * @property {Host} host
 * @property {() => Person[]} people
 * @property {(ids: string[]) => Promise<Record<string, Data>>} cast An `Actor` (see
 *   `table/drafts.py`) for each id that can still be found.
 * @property {(id: string) => boolean} owns
 * @property {(request: string) => Promise<Data | null> | Data | null} view The viewer's `View`.
 * @property {(draft: Data) => Promise<unknown>} open
 * @property {(request: string, event: Data) => Promise<unknown>} send Rejects with a refusal.
 * @property {(listener: () => void) => () => void} subscribe Tells of a change to a request, a
 *   saved request or a character.
 * @property {SavedRequests} saved
 * @property {() => Promise<{face: number, manual: boolean}>} [rollDie] The viewer's own, public
 *   die. Without this, every die is rolled where the request is run.
 * @property {(request: string, actor: string, as?: "helper") => boolean} [pending] Whether a
 *   character's answer, or its help, is on its way.
 */

/**
 * How a request is run: who can be found, and a d20 for each `Need`.
 * @typedef {object} Runner
 * @property {Host} host
 * @property {Table["cast"]} cast
 * @property {(need: Data) => Promise<number> | number} roll
 */

/** Pages on plain HTTP have no `randomUUID`. */
export function newId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36).padStart(7, "0")).join("");
}

/**
 * @param {Runner} runner
 * @param {{id: string, draft: Data, sender: Data, saved?: boolean, first?: Data}} args
 * @returns {Promise<Data>} A `Step` with no dice outstanding.
 */
export async function openRequest(runner, args) {
  const cast = await runner.cast(namedBy(args.draft, "who", "against"));
  return settle(runner, await ask(runner.host, "table.open", { ...args, cast }));
}

/**
 * @param {Runner} runner
 * @param {{request: Data, event: Data, sender: Data}} args
 * @returns {Promise<Data>} A `Step` with no dice outstanding.
 */
export async function applyEvent(runner, args) {
  const rows = args.request.rows.map((/** @type {Data} */ row) => row.id);
  const cast = await runner.cast([...rows, ...namedBy(args.event, "helper", "actors")]);
  return settle(runner, await ask(runner.host, "table.apply", { ...args, cast }));
}

/**
 * Roll the dice that a step asks for, until it asks for none.
 * @param {Runner} runner
 * @param {Data} step
 * @returns {Promise<Data>}
 */
export async function settle(runner, step) {
  if (!step.dice.length) return step;
  /** @type {Record<string, number>} */
  const faces = {};
  for (const need of step.dice) faces[need.key] = await runner.roll(need);
  const next = await runner.host.engine.call("table.dice", { request: step.request, faces });
  return { ...(await settle(runner, next)), advance: step.advance };
}

/**
 * The characters that some fields name. Python says what is wrong with any other value.
 * @param {Data} data
 * @param {string[]} fields
 * @returns {string[]}
 */
export function namedBy(data, ...fields) {
  return fields.flatMap((field) => data?.[field] ?? []).filter((id) => typeof id === "string");
}

/**
 * Send an answer or aid, with the viewer's own die if it is one that everybody may see.
 * @param {Table} table
 * @param {Data} view
 * @param {Data} row
 * @param {Data} fields
 */
export async function attempt(table, view, row, fields) {
  const [actor, as] = fields.helper ? [fields.helper, /** @type {const} */ ("helper")] : [row.id];
  if (table.pending?.(view.id, actor, as)) return undefined; // the first die stands
  const rolls = !fields.take && !fields.face && row.public_die;
  const die = rolls ? await table.rollDie?.() : undefined;
  const rolled = die && { face: die.face, manual: die.manual };
  return table.send(view.id, { id: newId(), row: row.id, turn: row.turn, ...fields, ...rolled });
}

/**
 * The characters of a view's rows.
 * @param {Table} table
 * @param {Data} view
 * @param {string[]} more
 */
export function castOf(table, view, ...more) {
  return table.cast([...view.rows.map((/** @type {Data} */ row) => row.id), ...more]);
}
