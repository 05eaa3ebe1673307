// The composer's saved requests.
/** @import { DraftInput } from "../../engine/bridge.js" */
/** @import { Describe } from "../conflicts.js" */
/** @import { View } from "../view.js" */
/** @import { Speaker } from "../wording.js" */
/** @import { Named, RequestHost, Saved, SavedRequests } from "./host.js" */
import { html, nothing } from "lit-html";
import { conflictChooser } from "../conflicts.js";
import { textField } from "../widgets.js";
import { t } from "../wording.js";
import { optionsLabel } from "./labels.js";
import { describe } from "./running.js";

/**
 * @typedef {object} Saving
 * @property {string} name As typed.
 * @property {string} link
 * @property {{id: string, base: Named}} [editing] The saved request in the form, as it was loaded.
 */

/** The keys of the composer's labels, by the field that each edits. @type {Record<string, string>} */
const LABELS = {
  name: "requests.saved.name",
  options: "requests.skill",
  skill: "requests.skill",
  opposing: "requests.their-skill",
  use: "dialog.use",
  dc: "dialog.dc",
  min_ranks: "dialog.min-ranks",
  no_retry_by: "dialog.no-retry-by",
  seconds: "requests.compose.seconds",
  title: "requests.compose.name",
  secrecy: "requests.compose.secrecy",
  threatened: "requests.is-threatened",
  circumstance: "dialog.circumstance",
  group: "requests.compose.group",
};
/** Where the values of a field that offers a choice are worded. @type {Record<string, string>} */
const CHOICES = {
  secrecy: "requests.preset",
  group: "requests.group",
  threatened: "requests.threat",
};

/** @type {WeakMap<View, ReturnType<typeof conflictChooser>>} */
const choosers = new WeakMap();

/**
 * @param {Speaker} host
 * @returns {Describe}
 */
const inWords =
  (host) =>
  ({ path, mine, theirs }) => {
    const field = path.match(/(\w+)(\[\d+])?$/)?.[1] ?? "";
    const label = t(host, LABELS[field] ?? "requests.compose.title");
    const worded = (/** @type {unknown} */ value) =>
      CHOICES[field] ? t(host, [CHOICES[field], String(value)].join(".")) : value;
    return { label, mine: worded(mine), theirs: worded(theirs) };
  };

/**
 * @param {RequestHost} requests
 * @param {object} options
 * @param {Awaited<ReturnType<SavedRequests["list"]>>} options.saved
 * @param {Saving} options.saving Changed in place.
 * @param {View} options.mounted
 * @param {() => DraftInput} options.draft
 * @param {(draft: DraftInput) => void} options.use
 * @param {() => void} options.edited Called when `saving` has something new to keep.
 * @param {() => void} options.settled Called when the form holds nothing that is unsaved.
 */
export function savedList({ host, saved: store }, options) {
  const { saved, saving, mounted, draft, use, edited, settled } = options;
  const conflicts = choosers.get(mounted) ?? conflictChooser(host, mounted.draw);
  choosers.set(mounted, conflicts);
  const { entries, removed } = saved;
  const editing = saving.editing;

  /** @param {() => Promise<unknown>} action */
  const change = (action) => mounted.act(action).then(mounted.reload);

  /** @param {Saving["editing"]} [over] Without it nothing is replaced, whatever the name. */
  async function save(over) {
    const typed = draft();
    const described = await describe(host, { draft: typed });
    const usual = described.draft.title || optionsLabel(host, described.options);
    const mine = { name: saving.name.trim() || over?.base.name || usual, draft: typed };
    let stored = mine;
    const id = await store.save(over?.id, async (old, taken) => {
      const theirs = old && { name: old.name, draft: old.draft };
      const { name, draft } = await conflicts.settle((choices) =>
        host.engine.call("stored.edit-saved", { mine, base: over?.base, theirs, taken, choices }),
      );
      stored = { name, draft: /** @type {DraftInput} */ (draft) };
      return stored;
    });
    if (over) return load({ id, ...stored }); // with anybody else's changes
    Object.assign(saving, {
      name: "",
      link: "",
      editing: { id, base: { ...mine, name: stored.name } },
    });
    settled();
  }

  /** @param {Saved} entry */
  function load({ id, name, draft: stored }) {
    conflicts.clear();
    use(structuredClone(stored));
    // As the form has it, so that leaving out a character who is gone is not taken for an edit.
    const base = { name, draft: structuredClone(draft()) };
    Object.assign(saving, { name, link: "", editing: { id, base } });
    settled();
    mounted.draw();
  }

  /** @param {string} id */
  async function link(id) {
    saving.link = (await store.link?.(id)) ?? "";
  }

  /** @param {string} id */
  async function remove(id) {
    await store.remove(id);
    saving.link = "";
    if (saving.editing?.id === id) saving.editing = undefined;
  }

  /** @param {Saved} entry */
  const line = (entry) => html`<li>
    <button type="button" class="tt-link" draggable=${store.drag ? "true" : nothing}
      @dragstart=${(/** @type {DragEvent} */ event) => store.drag?.(event, entry.id)}
      @click=${() => load(entry)}>${entry.name}</button>
    ${store.link ? html`<button type="button" @click=${() => change(() => link(entry.id))}>${t(host, "requests.saved.link")}</button>` : nothing}
    <button type="button" class="tt-quiet" aria-label=${t(host, "requests.saved.forget", entry)}
      @click=${() => change(() => remove(entry.id))}>×</button>
  </li>`;

  /** @param {NonNullable<typeof removed>} entry */
  const undo = (entry) => html`<p class="tt-hint">
    <span role="status">${t(host, "requests.saved.removed", entry)}</span>
    <button type="button" class="tt-link" @click=${() => change(() => store.putBack(entry.id))}>${t(host, "common.undo")}</button>
  </p>`;

  /** @param {string} name */
  function rename(name) {
    saving.name = name;
    edited();
  }

  return html`<details class="tt-saved">
    <summary>${t(host, saved.locked ? "requests.saved.locked" : "requests.saved.title", { count: entries.length })}</summary>
    <div class="tt-stack">
      <ul class="tt-saved-list">${entries.map(line)}</ul>
      ${removed ? undo(removed) : nothing}
      ${saving.link ? textField(t(host, "requests.saved.link-hint"), saving.link, () => {}) : nothing}
      ${conflicts.view(inWords(host))}
      <div class="tt-row">
        ${textField(t(host, "requests.saved.name"), saving.name, rename, { eager: true, path: "mine.name" })}
        ${editing ? html`<button type="button" @click=${() => change(() => save(editing))}>${t(host, "requests.saved.update", editing.base)}</button>` : nothing}
        <button type="button" @click=${() => change(() => save())}>${t(host, editing ? "requests.saved.save-new" : "common.save")}</button>
      </div>
      ${store.status?.() ?? nothing}
    </div>
  </details>`;
}
