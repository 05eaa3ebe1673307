// Requests in Foundry: what is registered, and what happens as users and cards come and go.
/** @import { Data } from "../../ui/host.js" */
import { openComposer } from "../../ui/table/composer.js";
import { MODULE_ID } from "../host.js";
import { guarded } from "../notify.js";
import { menuFor } from "../windows.js";
import { drawCard, promptPlayer, redraw } from "./cards.js";
import { openInbox } from "./inbox.js";
import { registerLinks } from "./links.js";
import { openLog } from "./log.js";
import { cardOf, viewOn } from "./messages.js";
import { flush, openOutbox } from "./outbox.js";
import { registerSharing, shareAll } from "./sharing.js";
import { announce, table } from "./table.js";
import { onVaultChange } from "./vault.js";
import { connect, emit, listen } from "./wire.js";

/** The last view of each request that macros were told of. @type {Map<string, string>} */
const told = new Map();

export function initTable() {
  registerSharing();
  registerLinks();
  registerControls();
  Hooks.on("renderChatMessageHTML", (message, element) => void drawCard(message, element));
  Hooks.once("ready", () => {
    connect();
    watchDocuments();
    if (game.user.isGM) readyAsGM();
    else readyAsPlayer();
  });
}

function registerControls() {
  const compose = () => openComposer(table());
  const ask = { title: "TAKETEN.table.compose.title", icon: "fa-solid fa-people-group" };
  const log = { title: "TAKETEN.table.foundry.log", icon: "fa-solid fa-user-secret" };
  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    if (!tokens || !game.user.isGM) return;
    const tools = { ask: { ...ask, onChange: compose }, log: { ...log, onChange: openLog } };
    for (const [key, tool] of Object.entries(tools)) {
      const [name, order] = [`${MODULE_ID}-${key}`, Object.keys(tokens.tools).length];
      tokens.tools[name] = { ...tool, name, order, button: true };
    }
  });
  game.keybindings.register(MODULE_ID, "ask", {
    name: ask.title,
    editable: [{ key: "KeyK", modifiers: [/** @type {any} */ ("Shift")] }],
    restricted: true,
    onDown() {
      compose();
      return true;
    },
  });
  game.settings.registerMenu(MODULE_ID, "log", {
    name: log.title,
    label: log.title,
    hint: "TAKETEN.table.foundry.log-hint",
    icon: log.icon,
    type: menuFor(openLog),
    restricted: true,
  });
}

function watchDocuments() {
  const changed = foundry.utils.debounce(announce, 0);
  const onMessage = guarded((/** @type {ChatMessage} */ message) => {
    const view = viewOn(cardOf(message));
    if (!view) return;
    changed();
    if (game.user.isGM || !game.messages.has(String(message.id))) return;
    tellMacros(view);
    promptPlayer(view);
  });
  for (const action of /** @type {const} */ (["create", "update", "delete"])) {
    Hooks.on(`${action}ChatMessage`, onMessage);
    for (const kind of /** @type {const} */ (["Actor", "Item", "ActiveEffect"])) {
      Hooks.on(`${action}${kind}`, changed);
    }
  }
  onVaultChange(changed);
}

function readyAsGM() {
  openInbox((id) => Hooks.callAll("take-ten.secret", id));
  Hooks.on("take-ten.secret", openLog);
  onVaultChange((shelf, kept) => {
    if (shelf !== "requests") return;
    redraw(kept.id);
    tellMacros(kept.gm);
  });
  listen("hello", { fromGM: true }, (_, gm) => gm.isSelf || shareAll([gm]));
  const arrive = guarded(() => {
    emit("hello");
    return shareAll();
  });
  game.socket.on("connect", arrive);
  arrive();
}

function readyAsPlayer() {
  listen("hello", { fromGM: true }, flush);
  openOutbox(redraw);
}

/** @param {Data} view */
function tellMacros(view) {
  const text = JSON.stringify(view);
  if (told.get(view.id) === text) return;
  told.set(view.id, text);
  Hooks.callAll("take-ten.request", JSON.parse(text));
}
