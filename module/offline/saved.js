// Saved requests on the page. Each belongs to one game, and its id is the key of its record.
/** @import { SavedRequests } from "../ui/requests/host.js" */
/** @import { Page } from "./host.js" */
import { newId } from "../shared/ids.js";
import { discard, putBack } from "./bin.js";

/** @param {Page} page @returns {SavedRequests} */
export function savedRequests(page) {
  const { store } = page;

  const entries = () =>
    store.keys("saved").flatMap((id) => {
      const saved = store.get(id);
      return saved?.game === page.settings().game ? { id, ...saved } : [];
    });

  /** This game's latest, known by its key in the bin. */
  async function lastRemoved() {
    for (const id of store.keys("bin").reverse()) {
      const [[key, text] = ["", ""]] = Object.entries(store.get(id)?.records ?? {});
      if (!key.startsWith("saved:") || store.get(key)) continue;
      const read = await page.engine.call("offline.read", { records: { [key]: text } });
      const { game, name } = Object(read[key].value);
      if (game === page.settings().game) return { id, name };
    }
    return undefined;
  }

  return {
    list: async () => ({ entries: entries(), removed: await lastRemoved() }),
    async save(id, edit) {
      const key = /** @type {`saved:${string}`} */ (id ?? `saved:${newId()}`);
      await store.change(async (read) => {
        const old = read(key);
        const taken = entries().flatMap((each) => (each.id === key ? [] : each.name));
        const game = old?.game ?? page.settings().game;
        return { [key]: { format: 1, game, ...(await edit(old, taken)) } };
      });
      return key;
    },
    remove: (id) => discard(page, [id]),
    putBack: (id) => putBack(page, /** @type {`bin:${string}`} */ (id)),
  };
}
