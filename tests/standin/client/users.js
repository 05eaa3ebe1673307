/** Users, their presence, queries and macros. */

import { createDocument, Document, register } from "./document.js";
import { Hooks } from "./hooks.js";
import { handlers, request, send } from "./network.js";
import { onlyKeys, strict, violation } from "./strict.js";
import { Collection } from "./utils.js";

export const ROLES = { NONE: 0, PLAYER: 1, TRUSTED: 2, ASSISTANT: 3, GAMEMASTER: 4 };
const PERMISSIONS = {
  ACTOR_CREATE: 3,
  MACRO_SCRIPT: 1,
  QUERY_USER: 1,
  MANUAL_ROLLS: 2,
  SETTINGS_MODIFY: 3,
};

export const online = new Set();
export const targets = new Set();

class User extends Document {
  get active() {
    return online.has(this.id);
  }
  get isGM() {
    return this.role >= ROLES.ASSISTANT;
  }
  get isSelf() {
    return this === game.user;
  }
  get isActiveGM() {
    return this === game.users.activeGM;
  }
  get character() {
    return game.actors.get(this._source.character) ?? null;
  }
  get targets() {
    return this.isSelf ? targets : violation("another user's targets are not modelled");
  }
  hasPermission(name) {
    if (!(name in PERMISSIONS)) violation(`permission ${name} is not modelled`);
    return this.permissions[name] ?? this.role >= PERMISSIONS[name];
  }
  can(name) {
    return this.hasPermission(name);
  }
  assignHotbarMacro(macro, slot) {
    return this.update({ [`hotbar.${slot}`]: macro.id });
  }
  async query(name, data, options = {}) {
    onlyKeys("User#query", options, ["timeout"]);
    if (!(name in CONFIG.queries)) throw new Error(`User query '${name}' is not registered`);
    if (!game.user.hasPermission("QUERY_USER")) throw new Error("You may not query users");
    const answer = request({ kind: "query", user: this.id, name, data });
    if (!options.timeout) return answer;
    const late = new Promise((_, reject) => {
      setTimeout(reject, options.timeout, new Error("operation has timed out"));
    });
    return Promise.race([answer, late]);
  }
}

class Users extends Collection {
  get players() {
    return this.filter((user) => !user.isGM);
  }
  get activeGM() {
    const present = this.filter((user) => user.active && user.isGM);
    return present.sort((a, b) => b.role - a.role || a.id.localeCompare(b.id))[0] ?? null;
  }
}

export class Macro extends Document {
  static async create(data, options) {
    if (data.type === "script" && !game.user.can("MACRO_SCRIPT")) {
      throw new Error("You are not allowed to use JavaScript Macros.");
    }
    return createDocument("Macro", data, options);
  }
  get isAuthor() {
    return this.author === game.user.id;
  }
  async execute(scope = {}) {
    if (this.type === "chat") return ui.chat.processMessage(this.command);
    const speaker = ChatMessage.getSpeaker();
    const token = canvas.tokens?.get(speaker.token) ?? null;
    const actor = ChatMessage.getSpeakerActor(speaker);
    const given = { speaker, actor, token, character: game.user.character, scope };
    const AsyncFunction = (async () => {}).constructor;
    return new AsyncFunction(...Object.keys(given), this.command).apply(this, Object.values(given));
  }
}

register("User", User, new Users());
register("Macro", Macro);

export function onPresence({ user, active }) {
  if (active) online.add(user);
  else online.delete(user);
  Hooks.callAll("userConnected", game.users.get(user), active);
}

// Version 13 does not tell a handler who asked, and version 14 does not document it.
handlers.query = async ({ query, name, data }) => {
  try {
    const result = await CONFIG.queries[name](
      data,
      strict("query context", { timeout: undefined }),
    );
    send({ kind: "answer", query, result });
  } catch (error) {
    send({ kind: "answer", query, error: error.message });
  }
};
