/** Notifications, scene controls, the sidebar, the hotbar and the list of players. */

import { drawBoard } from "./canvas.js";
import { chatLog } from "./chat.js";
import { getDragEventData } from "./enrichment.js";
import { Hooks } from "./hooks.js";
import { contextMenu } from "./menus.js";
import { SettingsConfig } from "./sheets.js";
import { onlyKeys, setup, standin, strict } from "./strict.js";
import { button, element } from "./utils.js";

const part = (id) => document.getElementById(id);

/** A message is drawn as HTML, so a module must escape what users typed. */
function notify(type, message, options = {}) {
  onlyKeys("notification", options, ["permanent", "progress", "localize", "console"]);
  const item = element("li", { className: `notification ${type}` });
  const remove = () => item.remove();
  const update = (changes) => {
    if (changes.message) item.innerHTML = changes.message;
    if (changes.pct === 1) remove();
  };
  update({ message: options.localize ? game.i18n.localize(message) : message });
  item.onclick = remove;
  part("notifications").append(item);
  standin.notifications.push({ type, text: item.textContent });
  if (!options.permanent && !options.progress) setTimeout(remove, 5000);
  return strict("Notification", { remove, update });
}

const notifications = strict("ui.notifications", {
  info: (...args) => notify("info", ...args),
  success: (...args) => notify("success", ...args),
  warn: (...args) => notify("warning", ...args),
  error: (...args) => notify("error", ...args),
  remove: (notification) => notification.remove(),
});

const sidebar = strict("ui.sidebar", { expanded: true });

export const ui = strict("ui", { notifications, chat: chatLog, sidebar });

function drawControls() {
  const controls = { tokens: strict("controls.tokens", { name: "tokens", tools: {} }) };
  Hooks.callAll("getSceneControlButtons", controls);
  const tools = Object.values(controls.tokens.tools)
    .filter((tool) => tool.visible !== false)
    .sort((a, b) => a.order - b.order)
    .map((tool) => {
      onlyKeys("tool", tool, ["name", "title", "icon", "order", "button", "visible", "onChange"]);
      // Scene controls do nothing without a canvas.
      const click = (event) => canvas.ready && tool.onChange(event, true);
      return button(game.i18n.localize(tool.title), click, { dataset: { tool: tool.name } });
    });
  part("scene-controls").replaceChildren(...tools);
}

function drawDirectory(id, collection) {
  const entry = (each) =>
    button(each.name, () => each.sheet.render({ force: true }), {
      className: "directory-item",
      dataset: { entryId: each.id },
    });
  part(id).replaceChildren(...collection.filter((each) => each.visible).map(entry));
}

function drawHotbar() {
  const slots = [1, 2, 3, 4, 5].map((slot) => {
    const macro = game.macros.get(game.user.hotbar[slot]);
    return button(macro?.name ?? String(slot), () => macro?.execute(), {
      dataset: { slot },
      ondragover: (event) => event.preventDefault(),
      ondrop: (event) => Hooks.call("hotbarDrop", {}, getDragEventData(event), String(slot)),
    });
  });
  part("hotbar").replaceChildren(...slots);
}

export function refreshInterface() {
  drawBoard();
  drawDirectory("actors", game.actors);
  drawDirectory("journal", game.journal);
  drawHotbar();
  const present = game.users.filter((user) => user.active).map((user) => user.name);
  part("players").replaceChildren(
    element("strong", {}, `Stand-in for Foundry ${setup.generation}`),
    element("div", {}, `You are ${game.user.name}. Online: ${present.join(", ")}`),
  );
}

export function applyTheme(theme) {
  for (const target of [document.body, part("interface")]) {
    target.classList.remove("theme-light", "theme-dark");
    target.classList.add(`theme-${theme}`);
  }
}

export function startInterface() {
  const tabs = ["Chat", "Actors", "Journal", "Settings"];
  const show = (chosen) => () => {
    for (const tab of tabs) part(tab.toLowerCase()).hidden = tab !== chosen;
    if (chosen === "Chat") standin.dismissChatNotifications();
  };
  part("sidebar-tabs").append(...tabs.map((tab) => button(tab, show(tab))));
  const otherTheme = () => (document.body.matches(".theme-dark") ? "light" : "dark");
  part("settings").append(
    button("Game Settings", () => new SettingsConfig().render({ force: true })),
    button("Switch theme", () => applyTheme(otherTheme())),
  );
  if (game.user.isGM) {
    part("settings").append(button("Advance a day", () => game.time.advance(24 * 60 * 60)));
  }
  const directory = strict("ActorDirectory", { collection: game.actors });
  contextMenu(part("actors"), ".directory-item", "getActorContextOptions", directory);
  drawControls();
}
