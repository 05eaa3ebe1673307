// Living beside the game system: its skill clicks, and what the GM should know of it.
/** @import { Calls, Notice } from "../engine/bridge.js" */
import { roll } from "../ui/requests/running.js";
import { say } from "../ui/wording.js";
import { readingOf } from "./characters.js";
import { host } from "./host.js";
import { guarded, problem } from "./notify.js";
import { chosenGame, engine, MODULE_ID, onWorldChange, systemProfile } from "./settings.js";
import { openSheet, subjectOf } from "./sheet.js";

/** @typedef {Calls["actor.system"]["result"]} Profile */

/** The latest profile, kept because a hook must answer at once. @type {Profile | undefined} */
let profile;

function redirecting() {
  const choice = game.settings.get(MODULE_ID, "clicks");
  return choice === "auto" ? profile?.intercept : choice === "on";
}

/**
 * @param {Actor} actor
 * @param {string} key The system's name for the skill.
 */
async function rollSystemSkill(actor, key) {
  const skill = (await readingOf(actor)).keys[key];
  if (!skill) {
    openSheet(actor);
    throw problem("foundry.unmapped-skill");
  }
  await roll(subjectOf(actor), { skill });
}

/** @param {NonNullable<Profile["hook"]>} hook Its name, and the positions of its arguments. */
function redirectClicks(hook) {
  // @ts-expect-error: a game system's hook is not among Foundry's types.
  Hooks.on(hook.name, (/** @type {any[]} */ ...args) => {
    if (!redirecting()) return true;
    guarded(rollSystemSkill)(args[hook.actor], args[hook.skill]);
    return false;
  });
}

/** Each notice is shown once in a world's life. @param {(Notice | null)[]} notices */
async function tellGM(notices) {
  const told = game.settings.get(MODULE_ID, "told");
  const fresh = notices
    .filter((notice) => notice !== null)
    .filter(({ code }) => !told.includes(code));
  if (!game.user.isActiveGM || !fresh.length) return;
  for (const notice of fresh) {
    ui.notifications.warn(foundry.utils.escapeHTML(say(host, notice)), { permanent: true });
  }
  await game.settings.set(MODULE_ID, "told", [...told, ...fresh.map((notice) => notice.code)]);
}

async function refresh() {
  if (engine.state !== "ready") return;
  const latest = await systemProfile();
  if (latest === profile) return;
  if (!profile && latest.hook) redirectClicks(latest.hook);
  profile = latest;
  // The welcome window comes first.
  if (chosenGame()) await tellGM([latest.notice, latest.cannot_cancel]);
}

export function followGameSystem() {
  const update = guarded(refresh);
  engine.subscribe(update);
  onWorldChange(update);
  update();
}
