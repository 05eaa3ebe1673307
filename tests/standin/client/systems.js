/** The little that the stand-in knows of each game system. */

import { Hooks } from "./hooks.js";
import { setup } from "./strict.js";

async function rollOwnSkill(actor, key) {
  const rolls = [await new Roll("1d20").evaluate()];
  const speaker = ChatMessage.getSpeaker({ actor });
  await ChatMessage.create({ speaker, rolls, flavor: `The system's own roll of ${key}` });
}

const SYSTEMS = {
  worldbuilding: { title: "Simple Worldbuilding", version: "0.8.2" },
  pf1: {
    title: "Pathfinder 1e",
    version: "11.11",
    rollSkill(actor, key) {
      if (Hooks.call("pf1PreActorRollSkill", actor, {}, key)) rollOwnSkill(actor, key);
    },
  },
  D35E: { title: "D&D 3.5e SRD", version: "3.1.0", rollSkill: rollOwnSkill },
  dnd5e: {
    title: "Dungeons & Dragons Fifth Edition",
    version: "5.3.3",
    sheetV2: true,
    prepare(actor) {
      const classes = actor.items.filter((item) => item.type === "class");
      const level = classes.reduce((sum, item) => sum + item.system.levels, 0);
      actor.system.details = { ...actor.system.details, level };
    },
  },
};

export const system = SYSTEMS[setup.system];
