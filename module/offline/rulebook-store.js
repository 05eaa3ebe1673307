// The page's storage, as the rulebook editor needs it.
/** @import { Store } from "../ui/rulebook/storing.js" */
/** @import { Page } from "./host.js" */
import { everybody } from "./members.js";

/**
 * @param {Page} page
 * @returns {Store}
 */
export function rulebookStore(page) {
  const { store } = page;
  return {
    save({ game, house }, undo) {
      const key = `house:${game}`;
      const base = store.text(key);
      return store.change((read) => {
        if (store.text(key) !== base) throw { notice: { code: "page.rules-raced" } };
        return { [key]: { format: 1, text: house, undo }, table: { ...read("table"), game } };
      });
    },
    undoRecord: (game) => store.get(`house:${game}`)?.undo ?? "",
    characters: async (game) =>
      everybody(page)
        .filter(({ character, npc }) => character.game === game && !(npc && page.settings().screen))
        .map(({ character }) => character),
  };
}
