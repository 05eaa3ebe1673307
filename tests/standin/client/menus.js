import { Hooks } from "./hooks.js";
import { onlyKeys, v14 } from "./strict.js";
import { button, element } from "./utils.js";

const [LABEL, VISIBLE, CLICK] = v14
  ? ["label", "visible", "onClick"]
  : ["name", "condition", "callback"];

export const holds = (condition, ...args) =>
  typeof condition === "function" ? condition(...args) : (condition ?? true);

/** Entries are gathered once, when the sidebar is first drawn. */
export function contextMenu(container, selector, hook, application) {
  const entries = [];
  Hooks.callAll(hook, application, entries);
  for (const entry of entries) onlyKeys(hook, entry, [LABEL, VISIBLE, CLICK, "icon", "group"]);
  container.addEventListener("contextmenu", (opening) => {
    const target = opening.target.closest(selector);
    if (!target) return;
    opening.preventDefault();
    const choose = (entry) => (event) =>
      v14 ? entry.onClick(event, target) : entry.callback(target);
    const items = entries
      .filter((entry) => holds(entry[VISIBLE], target))
      .map((entry) => button(game.i18n.localize(entry[LABEL]), choose(entry)));
    const menu = element("nav", { id: "context-menu" }, ...items);
    menu.style.cssText = `top: ${opening.clientY}px; right: ${innerWidth - opening.clientX}px`;
    document.querySelector("#context-menu")?.remove();
    document.body.append(menu);
    document.addEventListener("click", () => menu.remove(), { once: true });
  });
}
