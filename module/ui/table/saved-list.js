// The composer's saved requests.
/** @import { Data } from "../host.js" */
/** @import { View } from "../view.js" */
/** @import { Table } from "./table.js" */
import { html, nothing } from "lit-html";
import { ask } from "../view.js";
import { textField } from "../widgets.js";
import { t } from "../wording.js";
import { offersLabel } from "./labels.js";

/**
 * @param {Table} table
 * @param {object} parts
 * @param {Data[]} parts.saved
 * @param {{name: string, link: string}} parts.saving Changed in place.
 * @param {View} parts.mounted
 * @param {() => Data} parts.draft
 * @param {(draft: Data) => void} parts.use
 */
export function savedList({ host, saved: store }, { saved, saving, mounted, draft, use }) {
  /** @param {() => Promise<unknown>} action */
  const change = (action) => mounted.act(action).then(mounted.reload);

  async function save() {
    const described = await ask(host, "table.describe", { draft: draft() });
    const name = saving.name.trim() || described.draft.title || offersLabel(host, described.offers);
    await store.save(name, described.draft);
  }

  /** @param {Data} entry */
  function load(entry) {
    saving.name = entry.name;
    use(structuredClone(entry.draft));
  }

  /** @param {string} id */
  async function link(id) {
    saving.link = (await store.link?.(id)) ?? "";
  }

  /** @param {Data} entry */
  const line = (entry) => html`<li>
    <button type="button" class="tt-link" draggable=${store.drag ? "true" : nothing}
      @dragstart=${(/** @type {DragEvent} */ event) => store.drag?.(event, entry.id)}
      @click=${() => load(entry)}>${entry.name}</button>
    ${store.link ? html`<button type="button" @click=${() => change(() => link(entry.id))}>${t(host, "table.saved.link")}</button>` : nothing}
    <button type="button" class="tt-quiet" aria-label=${t(host, "table.saved.forget", entry)}
      @click=${() => change(() => store.forget(entry.id))}>×</button>
  </li>`;

  const rename = (/** @type {string} */ name) => Object.assign(saving, { name });
  return html`<details class="tt-saved">
    <summary>${t(host, "table.saved.title", { count: saved.length })}</summary>
    <div class="tt-stack">
      <ul class="tt-saved-list">${saved.map(line)}</ul>
      ${saving.link ? textField(t(host, "table.saved.link-hint"), saving.link, () => {}) : nothing}
      <div class="tt-row">
        ${textField(t(host, "table.saved.name"), saving.name, rename, { eager: true })}
        <button type="button" @click=${() => change(save)}>${t(host, "common.save")}</button>
      </div>
    </div>
  </details>`;
}
