/**
 * Dice So Nice 6. `standin.throws` has the faces of each throw that this browser would animate,
 * and a throw lands when `standin.fall()` resolves.
 */

import { socket } from "../network.js";
import { standin, strict } from "../strict.js";

const CHANNEL = "module.dice-so-nice";

/** Messages that are hidden until their first dice have landed. */
const falling = new Set();

async function animate(faces) {
  if (!faces.length) return false;
  standin.throws.push(faces);
  await standin.fall();
  return true;
}

function facesOf(rolls) {
  const results = rolls.flatMap((roll) => roll.dice).flatMap((die) => die.results);
  return results.filter(({ hidden }) => !hidden).map(({ result }) => result);
}

function isSuppressed(speaker) {
  const actor = game.actors.get(speaker?.actor);
  return actor && !actor.hasPlayerOwner && game.settings.get("dice-so-nice", "hideNpcRolls");
}

async function showForRoll(roll, _user, synchronize, users, blind, _messageId, speaker) {
  if (isSuppressed(speaker)) return false;
  const faces = facesOf([roll]);
  // The faces reach every browser; the list of users is applied only on arrival.
  if (synchronize) socket.emit(CHANNEL, { faces, users: users?.map((user) => user.id ?? user) });
  return !blind && animate(faces);
}

async function showRolls(message, rolls) {
  if (message.isContentVisible && !isSuppressed(message.speaker)) await animate(facesOf(rolls));
}

function watchMessages() {
  Hooks.on("createChatMessage", async (message) => {
    if (!message.isRoll) return;
    falling.add(message.id);
    await showRolls(message, message.rolls);
    falling.delete(message.id);
    for (const card of document.querySelectorAll(`[data-message-id="${message.id}"]`)) {
      card.classList.remove("dsn-hide");
    }
  });
  Hooks.on("renderChatMessageHTML", (message, card) => {
    if (falling.has(message.id)) card.classList.add("dsn-hide");
  });
  // Rolls that an update adds are thrown too, but then only Foundry's own markup for them is hidden.
  Hooks.on("preUpdateChatMessage", (message, changes, options) => {
    if ("rolls" in changes) options.dsnIndexAddedRoll = message.rolls.length;
  });
  Hooks.on("updateChatMessage", (message, changes, options) => {
    if ("rolls" in changes) showRolls(message, message.rolls.slice(options.dsnIndexAddedRoll));
  });
}

export function start() {
  standin.fall = async () => {};
  game.settings.register("dice-so-nice", "hideNpcRolls", { scope: "world", default: false });
  Hooks.once("ready", () => {
    if (!canvas.ready) return;
    watchMessages();
    socket.on(CHANNEL, ({ faces, users }) => {
      if (!users || users.includes(game.user.id)) animate(faces);
    });
    game.dice3d = strict("game.dice3d", { showForRoll });
  });
}
