// The composer's saved requests.
/** @import { DraftInput } from "../../engine/bridge.js" */
/** @import { View } from "../view.js" */
/** @import { RequestHost } from "./host.js" */
import { html, nothing } from "lit-html";
import { textField } from "../widgets.js";
import { t } from "../wording.js";
import { optionsLabel } from "./labels.js";
import { describe } from "./running.js";

/** @typedef {Awaited<ReturnType<RequestHost["saved"]["list"]>>[number]} Saved */

/**
 * @param {RequestHost} requests
 * @param {object} options
 * @param {Saved[]} options.saved
 * @param {{name: string, link: string}} options.saving Changed in place.
 * @param {View} options.mounted
 * @param {() => DraftInput} options.draft
 * @param {(draft: DraftInput) => void} options.use
 */
export function savedList({ host, saved: store }, { saved, saving, mounted, draft, use }) {
  /** @param {() => Promise<unknown>} action */
  const change = (action) => mounted.act(action).then(mounted.reload);

  async function save() {
    const described = await describe(host, { draft: draft() });
    const name =
      saving.name.trim() || described.draft.title || optionsLabel(host, described.options);
    await store.save(name, described.draft);
  }

  /** @param {Saved} entry */
  function load(entry) {
    saving.name = entry.name;
    use(structuredClone(entry.draft));
  }

  /** @param {string} id */
  async function link(id) {
    saving.link = (await store.link?.(id)) ?? "";
  }

  /** @param {Saved} entry */
  const line = (entry) => html`<li>
    <button type="button" class="tt-link" draggable=${store.drag ? "true" : nothing}
      @dragstart=${(/** @type {DragEvent} */ event) => store.drag?.(event, entry.id)}
      @click=${() => load(entry)}>${entry.name}</button>
    ${store.link ? html`<button type="button" @click=${() => change(() => link(entry.id))}>${t(host, "requests.saved.link")}</button>` : nothing}
    <button type="button" class="tt-quiet" aria-label=${t(host, "requests.saved.forget", entry)}
      @click=${() => change(() => store.forget(entry.id))}>×</button>
  </li>`;

  const rename = (/** @type {string} */ name) => Object.assign(saving, { name });
  return html`<details class="tt-saved">
    <summary>${t(host, "requests.saved.title", { count: saved.length })}</summary>
    <div class="tt-stack">
      <ul class="tt-saved-list">${saved.map(line)}</ul>
      ${saving.link ? textField(t(host, "requests.saved.link-hint"), saving.link, () => {}) : nothing}
      <div class="tt-row">
        ${textField(t(host, "requests.saved.name"), saving.name, rename, { eager: true })}
        <button type="button" @click=${() => change(save)}>${t(host, "common.save")}</button>
      </div>
    </div>
  </details>`;
}
