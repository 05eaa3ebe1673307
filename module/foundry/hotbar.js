// Dragging a skill or a request to the hotbar makes a macro that rolls it.
import { nameOf } from "./characters.js";
import { MODULE_ID } from "./host.js";
import { guarded, problem } from "./notify.js";

const DRAG_TYPE = `${MODULE_ID}.skill`;

/**
 * @param {DragEvent} event
 * @param {Actor} actor
 * @param {string} skill
 * @param {string} label
 */
export function dragSkill(event, actor, skill, label) {
  dragMacro(event, `${label} (${nameOf(actor)})`, "check", actor.uuid, skill);
}

/**
 * @param {DragEvent} event
 * @param {string} name
 * @param {"check" | "link"} call The function of the API that the macro will call.
 * @param {string[]} args
 */
export function dragMacro(event, name, call, ...args) {
  event.dataTransfer?.setData("text/plain", JSON.stringify({ type: DRAG_TYPE, name, call, args }));
}

/**
 * @param {{name: string, call: string, args: string[]}} dragged
 * @param {number} slot
 */
async function assignMacro({ name, call, args }, slot) {
  if (!game.user.can("MACRO_SCRIPT")) throw problem("foundry.no-scripts");
  const values = args.map((value) => JSON.stringify(value)).join(", ");
  const command = `await game.modules.get("${MODULE_ID}").api.${call === "link" ? "link" : "check"}(${values});`;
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
