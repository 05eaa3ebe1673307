/** The little that the stand-in knows of each game system. */

import { Hooks } from "./hooks.js";
import { setup, v14 } from "./strict.js";
import { getProperty } from "./utils.js";

async function ownRoll(actor, key, { rollMode, chatMessage = true, staticRoll, bonus } = {}) {
  const mod = getProperty(actor.system.skills, `${key.replace(".", ".subSkills.")}.mod`) ?? 0;
  const formula = [staticRoll ?? "1d20", mod, bonus || 0].join("+").replace(/\+\s*([+-])/g, "$1");
  const data = {
    speaker: ChatMessage.getSpeaker({ actor }),
    rolls: [JSON.stringify(await new Roll(formula).evaluate())],
    flavor: `The system's own roll of ${key}`,
  };
  const mode = v14 ? { messageMode: rollMode?.replace(/roll$/, "") } : { rollMode };
  return chatMessage ? ChatMessage.create(data, mode) : data;
}

const SYSTEMS = {
  worldbuilding: { title: "Simple Worldbuilding", version: "0.8.2" },
  pf1: {
    title: "Pathfinder 1e",
    version: "11.11",
    start() {
      game.settings.register("pf1", "allowBackgroundSkills", { scope: "world", default: false });
    },
    /** Gives the message, or its data if none is to be posted, or nothing if a hook cancels. */
    async rollSkill(actor, key, given = {}) {
      const speaker = ChatMessage.getSpeaker({ actor });
      const options = { ...given, parts: [], rollData: {}, subject: { skill: key }, speaker };
      if (!Hooks.call("pf1PreActorRollSkill", actor, options, key)) return undefined;
      return ownRoll(actor, key, options);
    },
  },
  D35E: {
    title: "D&D 3.5e SRD",
    version: "3.1.0",
    rollSkill: (actor, key) => ownRoll(actor, key),
    /** Its `update` gives the actor even when a hook has cancelled the change. */
    updated: (actor) => actor,
  },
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
