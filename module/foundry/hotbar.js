// Dragging a skill to the hotbar makes a macro that rolls it.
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
  const data = { type: DRAG_TYPE, actor: actor.uuid, skill, name: `${label} (${nameOf(actor)})` };
  event.dataTransfer?.setData("text/plain", JSON.stringify(data));
}

/**
 * @param {Record<string, string>} dragged
 * @param {number} slot
 */
async function assignMacro({ actor, skill, name }, slot) {
  if (!game.user.can("MACRO_SCRIPT")) throw problem("foundry.no-scripts");
  const values = [actor, skill].map((value) => JSON.stringify(value)).join(", ");
  const command = `await game.modules.get("${MODULE_ID}").api.check(${values});`;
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
