// Saved requests. They hold DCs, so they live with the GM's other secrets.
/** @import { DraftInput, SavedRequest } from "../../engine/bridge.js" */
/** @import { SavedRequests } from "../../ui/requests/host.js" */
import { randomId } from "../../shared/ids.js";
import { dragLink } from "../hotbar.js";
import { share } from "./sharing.js";
import { keep, list, take } from "./vault.js";
import { TAB } from "./wire.js";

/**
 * @param {string} id
 * @param {Partial<SavedRequest>} fields
 */
async function change(id, fields) {
  const old = await take("saved", id);
  const entry = {
    id,
    name: "",
    draft: null,
    linked: false,
    ...old,
    ...fields,
    revision: (old?.revision ?? 0) + 1,
    by: TAB,
  };
  await keep("saved", [entry]);
  share("saved", [entry]);
}

/** @type {SavedRequests} */
export const savedRequests = {
  async list() {
    const kept = (await list("saved")).filter((each) => each.draft);
    return kept
      .map((each) => ({ ...each, draft: /** @type {DraftInput} */ (each.draft) }))
      .sort((a, b) => a.name.localeCompare(b.name));
  },
  async save(name, draft) {
    const old = (await savedRequests.list()).find((each) => each.name === name);
    await change(old?.id ?? randomId(), { name, draft });
  },
  // Left as a marker, or another GM's copy would bring it back.
  forget: (id) => change(id, { name: "", draft: null, linked: false }),
  async link(id) {
    await change(id, { linked: true });
    return `@TakeTen[id=${id}]`;
  },
  drag: (event, id) => dragLink(event, `id=${id}`),
};
