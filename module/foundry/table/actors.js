// Foundry's actors as a request sees them. They are known by UUID, since unlinked tokens share ids.
/** @import { Data } from "../../ui/host.js" */
/** @import { Person } from "../../ui/table/table.js" */
import { characterOf, isThreatened, nameOf } from "../characters.js";

/**
 * The actor with just this UUID. A second way to spell one would let it help itself.
 * @param {string} id
 * @returns {Actor | undefined}
 */
export function actorWith(id) {
  if (!/^(Scene\.\w+\.Token\.\w+\.)?Actor\.\w+$/.test(id)) return undefined;
  const found = fromUuidSync(id);
  return found instanceof Actor && found.uuid === id ? found : undefined;
}

/** The tokens of each actor in the scene, which needs no canvas. */
function tokensByActor() {
  /** @type {Map<string, TokenDocument[]>} */
  const placed = new Map();
  for (const scene of new Set([game.scenes.current, game.scenes.active])) {
    for (const token of scene?.tokens.contents ?? []) {
      const id = token.actor?.uuid;
      if (id) placed.set(id, [...(placed.get(id) ?? []), token]);
    }
  }
  return placed;
}

/**
 * An NPC goes by its token's name, since the actor's may give it away.
 * @param {Actor} actor
 * @param {TokenDocument[]} tokens
 */
const shownName = (actor, [token]) => (token && !actor.hasPlayerOwner ? token.name : nameOf(actor));

/**
 * @param {string[]} ids
 * @returns {Promise<Record<string, Data>>}
 */
export async function cast(ids) {
  const placed = tokensByActor();
  /** @param {Actor} actor */
  async function entry(actor) {
    const character = await characterOf(actor).catch((error) => {
      if (error.kind === "engine") throw error;
    });
    if (!character) return []; // such as a vehicle: Python refuses it as one that is gone
    const tokens = actor.token ? [actor.token] : (placed.get(actor.uuid) ?? []);
    const found = {
      character: { ...character, name: shownName(actor, tokens) },
      npc: !actor.hasPlayerOwner,
      hidden: tokens.length > 0 && tokens.every((token) => token.hidden),
      threatened: isThreatened(actor),
    };
    return [[actor.uuid, found]];
  }
  const actors = [...new Set(ids)].flatMap((id) => actorWith(id) ?? []);
  return Object.fromEntries((await Promise.all(actors.map(entry))).flat());
}

/**
 * A `Sender`, from the server's word on who sent a message.
 * @param {User} user
 * @param {string[]} ids The characters that the message concerns.
 */
export function senderOf(user, ids) {
  const owns = ids.filter((id) => actorWith(id)?.testUserPermission(user, "OWNER"));
  return { gm: user.isGM, owns };
}

/** @param {Iterable<Token>} tokens */
const idsOf = (tokens) => [...new Set([...tokens].flatMap((token) => token.actor?.uuid ?? []))];

export const selectedIds = () => idsOf(canvas?.tokens?.controlled ?? []);

/** @type {Person[] | undefined} */
let listed;

/** Kept while one drawing lasts, since a card asks once for each row. */
export function people() {
  if (!listed) queueMicrotask(() => (listed = undefined));
  listed ??= findPeople();
  return listed;
}

/** @returns {Person[]} */
function findPeople() {
  const placed = tokensByActor();
  const [selected, targeted] = [selectedIds(), idsOf(game.user.targets)];
  const players = game.users.filter((user) => !user.isGM);
  const assigned = new Set(players.map((user) => user.character?.uuid));
  const onStage = [...placed.values()].flatMap(([token]) => token?.actor ?? []);
  const everybody = [...new Set([...game.actors.contents, ...onStage])].map((actor) => {
    const [id, npc] = [actor.uuid, !actor.hasPlayerOwner];
    // A player with no assigned character is present with all that they own.
    const isHere = (/** @type {User} */ user) =>
      user.active &&
      actor.testUserPermission(user, "OWNER") &&
      (!user.character || user.character.uuid === id || (placed.has(id) && !assigned.has(id)));
    return {
      id,
      name: shownName(actor, placed.get(id) ?? []),
      npc,
      present: !npc && players.some(isHere),
      selected: selected.includes(id),
      targeted: targeted.includes(id),
      offstage: npc && !placed.has(id),
    };
  });
  // A player is shown only the NPCs that they have targeted, and so can see.
  const known = everybody.filter((each) => game.user.isGM || !each.npc || each.targeted);
  return known.sort((a, b) => Number(a.npc) - Number(b.npc));
}
