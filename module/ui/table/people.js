// Choosing characters: the picker, adding to a request, and a player's choice of opponents.
/** @import { Data } from "../host.js" */
/** @import { Person, Table } from "./table.js" */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { mountView } from "../view.js";
import { checkbox, segments, textField } from "../widgets.js";
import { t } from "../wording.js";
import { newId } from "./table.js";

const MOST_LISTED = 30;

/** @typedef {{ids: string[], search: string}} Picked */

/**
 * @param {Table} table
 * @param {string} legend
 * @param {Picked} picked Changed in place.
 * @param {string[]} without
 * @param {() => unknown} onChange
 */
export function picker(table, legend, picked, without, onChange) {
  const { host } = table;
  const people = table.people().filter(({ id }) => !without.includes(id));
  const wanted = picked.search.trim().toLocaleLowerCase();
  const found = people.filter((each) =>
    wanted ? each.name.toLocaleLowerCase().includes(wanted) : !each.offstage,
  );
  const shown = new Set([...found.slice(0, MOST_LISTED).map(({ id }) => id), ...picked.ids]);
  /** @param {Partial<Picked>} change */
  function set(change) {
    Object.assign(picked, change);
    onChange();
  }
  /** @param {string} key @param {(person: Person) => unknown} belongs */
  function shortcut(key, belongs) {
    if (key !== "selected" && !people.some(belongs)) return nothing;
    // Looked up on the click, since tokens are selected while this is open.
    const members = () =>
      table.people().filter((each) => belongs(each) && !without.includes(each.id));
    return html`<button type="button" class="tt-link"
      @click=${() => set({ ids: members().map(({ id }) => id) })}>${t(host, `table.pick.${key}`)}</button>`;
  }
  /** @param {string} id @param {boolean} on */
  const tick = (id, on) =>
    set({ ids: on ? [...picked.ids, id] : picked.ids.filter((other) => other !== id) });
  const listed = people.filter(({ id }) => shown.has(id));
  const searchable = wanted || shown.size < people.length;
  return html`<fieldset class="tt-picker">
    <legend>${legend}</legend>
    <div class="tt-chips">
      ${repeat(
        listed,
        ({ id }) => id,
        ({ id, name }) => checkbox(name, picked.ids.includes(id), (on) => tick(id, on)),
      )}
    </div>
    <div class="tt-row tt-shortcuts">
      ${shortcut("present", (each) => !each.npc && each.present !== false)}
      ${shortcut("npcs", (each) => each.npc && !each.offstage)}
      ${people.some((each) => "selected" in each) && host.isGM() ? shortcut("selected", (each) => each.selected) : nothing}
      ${picked.ids.length ? html`<button type="button" class="tt-link" @click=${() => set({ ids: [] })}>${t(host, "table.pick.none")}</button>` : nothing}
      ${searchable ? textField(t(host, "table.pick.search"), picked.search, (search) => set({ search }), { eager: true }) : nothing}
    </div>
  </fieldset>`;
}

/**
 * A small window that picks characters, and then does one thing with them.
 * @param {Table} table
 * @param {object} parts
 * @param {string} parts.id
 * @param {string} parts.title
 * @param {string[]} parts.without
 * @param {(person: Person) => unknown} parts.atFirst
 * @param {(draw: () => void) => unknown} parts.above
 * @param {string} parts.submit
 * @param {(ids: string[]) => Promise<unknown>} parts.onSubmit
 */
function openPicker(table, { id, title, without, atFirst, above, submit, onSubmit }) {
  const ids = table
    .people()
    .filter(atFirst)
    .map((each) => each.id);
  const picked = { ids: ids.filter((each) => !without.includes(each)), search: "" };
  /** @param {HTMLElement} element @param {() => void} close */
  function mount(element, close) {
    let sending = false;
    async function send() {
      if (sending) return;
      sending = true;
      if (await mounted.act(() => onSubmit(picked.ids))) close();
      else sending = false;
    }
    const template = () => html`<div class="tt-stack">
      ${above(mounted.draw)}
      ${picker(table, t(table.host, "table.pick.characters"), picked, without, mounted.draw)}
      <button type="button" class="tt-primary" @click=${send}>${submit}</button>
    </div>`;
    /** @type {ReturnType<typeof mountView>} */
    const mounted = mountView(element, table.host, { load: async () => null, template });
    return mounted.unmount;
  }
  table.host.openWindow({ id, title, width: 420, mount });
}

/**
 * @param {Table} table
 * @param {Data} view
 */
export function openJoin(table, view) {
  const { host } = table;
  let side = view.contest ? "opposing" : "acting";
  const sides = ["acting", "opposing"].map((value) => ({
    value,
    label: t(host, `table.side.${value}`),
  }));
  /** @param {() => void} draw */
  const chooseSide = (draw) =>
    segments(t(host, "table.join.side"), side, sides, (value) => {
      side = value;
      draw();
    });
  openPicker(table, {
    id: `join:${view.id}`,
    title: t(host, "table.join.title"),
    without: view.rows.map((/** @type {Data} */ row) => row.id),
    atFirst: (person) => person.selected,
    above: view.contest ? chooseSide : () => nothing,
    submit: t(host, "common.add"),
    onSubmit: (actors) => table.send(view.id, { id: newId(), kind: "join", actors, side }),
  });
}

/**
 * A player's way to an opposed check. It shows nothing of the opponents but their names.
 * @param {Table} table
 * @param {Data} draft
 */
export function openChallenge(table, draft) {
  const { host } = table;
  openPicker(table, {
    id: `challenge:${draft.who}`,
    title: t(host, "table.challenge.title"),
    without: draft.who,
    atFirst: (person) => person.targeted,
    above: () => html`<p class="tt-hint">${t(host, "table.challenge.hint")}</p>`,
    submit: t(host, "table.challenge.submit"),
    onSubmit: (against) => table.open({ ...draft, against }),
  });
}
