// Dragging a skill or a request to the hotbar makes a macro that rolls it.
import { nameOf } from "./characters.js";
import { MODULE_ID } from "./host.js";
import { guarded, problem } from "./notify.js";
import { macroName } from "./requests/links.js";

/** @typedef {{name: string, args: string[]} | {link: string}} Dragged */

const DRAG_TYPE = `${MODULE_ID}.skill`;

/**
 * @param {DragEvent} event
 * @param {Actor} actor
 * @param {string} skill
 * @param {string} label
 */
export function dragSkill(event, actor, skill, label) {
  drag(event, { name: `${label} (${nameOf(actor)})`, args: [actor.uuid, skill] });
}

/**
 * @param {DragEvent} event
 * @param {string} text What stands between a link's brackets.
 */
export function dragLink(event, text) {
  drag(event, { link: text });
}

/**
 * @param {DragEvent} event
 * @param {Dragged} dragged
 */
function drag(event, dragged) {
  event.dataTransfer?.setData("text/plain", JSON.stringify({ type: DRAG_TYPE, ...dragged }));
}

/**
 * @param {Dragged} dragged
 * @param {number} slot
 */
async function assignMacro(dragged, slot) {
  if (!game.user.can("MACRO_SCRIPT")) throw problem("foundry.no-scripts");
  const { call, name, args } =
    "link" in dragged
      ? { call: "link", name: await macroName(dragged.link), args: [dragged.link] }
      : { ...dragged, call: "check" };
  const values = args.map((value) => JSON.stringify(value)).join(", ");
  const command = `await game.modules.get("${MODULE_ID}").api.${call}(${values});`;
  const macro =
    game.macros.find((each) => each.isAuthor && each.command === command) ??
    (await Macro.create({ name, type: "script", img: "icons/svg/d20-black.svg", command }));
  if (macro) await game.user.assignHotbarMacro(macro, slot);
}

export function acceptSkillDrops() {
  Hooks.on("hotbarDrop", (_bar, /** @type {any} */ dragged, slot) => {
    if (dragged.type !== DRAG_TYPE) return true;
    guarded(assignMacro)(dragged, Number(slot));
    return false;
  });
}
