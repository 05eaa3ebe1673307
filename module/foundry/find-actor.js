// Which actor a macro means.
import { chosenActors, needViewer } from "./characters.js";
import { problem } from "./notify.js";

const UUID = /^(Actor|Scene)\.\w{16}\b/;

/**
 * @param {unknown} who An actor, a token, a UUID or an actor's name; nothing means the chosen actor.
 * @returns {Promise<Actor>}
 */
export async function findActor(who) {
  if (who === undefined || who === null) {
    const [only, second] = chosenActors();
    if (!only || second) throw problem("foundry.select-one");
    return only;
  }
  const actor = actorOf(typeof who === "string" ? await findByText(who) : who);
  if (!actor && UUID.test(String(who))) throw problem("foundry.deleted-actor");
  if (!actor) throw problem("foundry.unknown-actor", { name: String(who) });
  needViewer(actor);
  return actor;
}

/** @param {unknown} given An actor or a token. */
export function actorOf(given) {
  const actor = given instanceof Object && "actor" in given ? given.actor : given;
  return actor instanceof Actor ? actor : undefined;
}

/** @param {string} text */
function findByText(text) {
  const [named, namesake] = game.actors.filter((actor) => actor.name === text);
  if (namesake) throw problem("foundry.ambiguous-actor", { name: text });
  return named ?? fromUuid(text).catch(() => null);
}
