/** @import { Host } from "../host.js" */
/** @import { Held, Shelf } from "./transfer.js" */
import { html } from "lit-html";
import { ask, mountView } from "../view.js";
import { checkbox } from "../widgets.js";
import { t } from "../wording.js";

/**
 * Save chosen characters, with the rulebook, as a transfer file.
 * @param {HTMLElement} element
 * @param {Host} host
 * @param {Shelf} shelf
 */
export function mountExport(element, host, shelf) {
  /** NPCs are left out unless asked for, since the file may go to a player. @type {Map<string, boolean>} */
  const ticks = new Map();
  const isChosen = (/** @type {Held} */ { key, npc }) => ticks.get(key) ?? !npc;

  /** @param {Held[]} held @param {boolean} on */
  function tick(held, on) {
    for (const { key } of held) ticks.set(key, on);
    view.draw();
  }

  async function save() {
    const chosen = (await shelf.entries()).filter(isChosen);
    const entries = chosen.map(({ character, npc }) => ({ character, npc }));
    const { name, text } = await ask(host, "transfer.pack", { entries });
    host.download(name, text);
  }

  const view = mountView(element, host, {
    load: shelf.entries,
    template(held) {
      const count = held.filter(isChosen).length;
      return html`<div class="tt-stack">
        <p class="tt-muted">${t(host, "transfer.export-hint")}</p>
        <fieldset class="tt-transfer-names" ?hidden=${!held.length}>
          <legend>${t(host, "transfer.characters")}</legend>
          ${checkbox(html`<b>${t(host, "transfer.all")}</b>`, count === held.length, (on) => tick(held, on))}
          ${held.map((each) => checkbox(each.character.name, isChosen(each), (on) => tick([each], on)))}
        </fieldset>
        <div class="tt-row"><button type="button" class="tt-primary" @click=${() => view.act(save)}>
          ${t(host, count ? "transfer.save" : "transfer.save-rules", { count })}</button></div>
      </div>`;
    },
  });
  return view.unmount;
}
