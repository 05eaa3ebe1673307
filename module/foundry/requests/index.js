// Requests in Foundry: what is registered, and what happens as users and cards come and go.
import { openComposer } from "../../ui/requests/composer.js";
import { showChange } from "../chat.js";
import { host, MODULE_ID } from "../host.js";
import { guarded } from "../notify.js";
import { menuFor } from "../windows.js";
import { drawCard, drawRemaining, promptPlayer, redraw } from "./cards.js";
import { requests, tellMacros, watchers } from "./host.js";
import { openInbox } from "./inbox.js";
import { registerLinks } from "./links.js";
import { openLog } from "./log.js";
import { cardOf } from "./messages.js";
import { flush, openOutbox } from "./outbox.js";
import { keepLogShort } from "./pruning.js";
import { moveIn } from "./saved.js";
import { registerSealed, sealChanges } from "./sealed.js";
import { registerSharing, shareAll } from "./sharing.js";
import { vaultChanges } from "./vault.js";
import { connect, emit, listen } from "./wire.js";

export function initRequests() {
  registerSharing();
  registerSealed();
  registerLinks();
  registerControls();
  Hooks.on("renderChatMessageHTML", (message, element) => drawCard(message, element));
  host.engine.subscribe(() => host.engine.state === "ready" && drawRemaining());
  Hooks.once("ready", () => {
    connect();
    watchDocuments();
    if (game.user.isGM) readyAsGM();
    else readyAsPlayer();
  });
}

function registerControls() {
  const compose = () => openComposer(requests);
  const ask = { title: "TAKETEN.requests.compose.title", icon: "fa-solid fa-people-group" };
  const log = { title: "TAKETEN.requests.foundry.log", icon: "fa-solid fa-user-secret" };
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
    hint: "TAKETEN.requests.foundry.log-hint",
    icon: log.icon,
    type: menuFor(openLog),
    restricted: true,
  });
}

function watchDocuments() {
  const changed = foundry.utils.debounce(watchers.tell, 0);
  const onMessage = guarded(async (/** @type {ChatMessage} */ message) => {
    const card = cardOf(message);
    if (!card) return;
    changed();
    if (game.user.isGM || card.record || !game.messages.has(String(message.id))) return;
    const view = await tellMacros(card.id);
    if (view) promptPlayer(view);
  });
  for (const action of /** @type {const} */ (["create", "update", "delete"])) {
    Hooks.on(`${action}ChatMessage`, onMessage);
    for (const kind of /** @type {const} */ (["Actor", "Item", "ActiveEffect"])) {
      Hooks.on(`${action}${kind}`, changed);
    }
  }
  // A secret change writes nothing to the card, and a takeover only its flags.
  Hooks.on("updateChatMessage", (message, changes) => {
    if ("content" in changes && cardOf(message)) showChange(message);
  });
  vaultChanges.subscribe(changed);
  sealChanges.subscribe(changed);
}

function readyAsGM() {
  openInbox((id) => Hooks.callAll("take-ten.secret", id));
  Hooks.on("take-ten.secret", openLog);
  vaultChanges.subscribe(
    guarded(async (shelf, id) => {
      if (shelf !== "requests") return;
      redraw(id);
      await tellMacros(id);
    }),
  );
  listen("hello", { fromGM: true }, (_, gm) => gm.isSelf || shareAll([gm]));
  const arrive = guarded(() => {
    emit("hello");
    return shareAll();
  });
  game.socket.on("connect", arrive);
  arrive();
  guarded(moveIn)();
  keepLogShort();
}

function readyAsPlayer() {
  listen("hello", { fromGM: true }, flush);
  openOutbox((id) => redraw(id));
}
