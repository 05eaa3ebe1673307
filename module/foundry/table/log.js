// The GM's log of requests, which is the only place where a wholly secret check shows.
/** @import { Data } from "../../ui/host.js" */
/** @import { Kept } from "./vault.js" */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { openComposer } from "../../ui/table/composer.js";
import { liveCard } from "../../ui/table/live-card.js";
import { mountView } from "../../ui/view.js";
import { fileButton } from "../../ui/widgets.js";
import { t } from "../../ui/wording.js";
import { host } from "../host.js";
import { findCard } from "./messages.js";
import { contentsOf } from "./runner.js";
import { share } from "./sharing.js";
import { table } from "./table.js";
import { keep, list } from "./vault.js";

const PAGE = 10;

export function openLog() {
  host.openWindow({ id: "log", title: t(host, "table.foundry.log"), width: 380, mount });
}

/** @param {HTMLElement} element */
function mount(element) {
  let shown = PAGE;
  function more() {
    shown += PAGE;
    view.reload();
  }
  /** @param {Kept[]} latest */
  const template = (latest) => html`<div class="tt-stack">
    <div class="tt-buttons">
      <button type="button" class="tt-primary" @click=${() => openComposer(table())}>
        ${t(host, "table.compose.title")}</button>
      <button type="button" @click=${() => view.act(exportSecrets)}>${t(host, "table.foundry.export")}</button>
      ${fileButton(t(host, "table.foundry.import"), ".json", (text) => view.act(() => importSecrets(text)))}
    </div>
    <p class="tt-hint">${t(host, "table.foundry.log-hint")}</p>
    ${repeat(latest.slice(0, shown), (kept) => kept.id, entry)}
    ${latest.length > shown ? html`<button type="button" @click=${more}>${t(host, "table.foundry.older")}</button>` : nothing}
  </div>`;
  /** @type {ReturnType<typeof mountView>} */
  const view = mountView(element, host, {
    watch: [table()],
    load: () => list("requests", shown + 1),
    template,
  });
  return view.unmount;
}

/** @param {Kept} kept */
function entry(kept) {
  const when = new Date(kept.at).toLocaleString(game.i18n.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  try {
    return html`<div><time class="tt-hint">${when}</time>${liveCard(table(), kept.gm)}</div>`;
  } catch {
    return html`<p class="tt-error">${t(host, "table.invalid.damaged")}</p>`;
  }
}

async function exportSecrets() {
  /** @param {Data[]} entries @param {string[]} fields */
  const only = (entries, fields) =>
    entries.map((each) => Object.fromEntries(fields.map((field) => [field, each[field]])));
  const archive = {
    format: 1,
    requests: only(await list("requests"), ["request", "at", "term", "revision"]),
    saved: only(await list("saved"), ["id", "name", "draft", "linked", "revision"]),
  };
  host.download(`take-ten-secrets-${game.world.id}.json`, JSON.stringify(archive));
}

/** Nothing is taken from a file with any fault, and nothing newer is overwritten. @param {string} text */
async function importSecrets(text) {
  const archive = await host.engine.call("table.archive", { text });
  const requests = [];
  for (const { request, at = 0, term = 0, revision = 0 } of archive.requests) {
    const step = await host.engine.call("table.show", { request });
    const posted = Boolean(step.players || findCard(request.id));
    requests.push({ ...contentsOf(step), by: "", at, term, revision, posted });
  }
  const saved = archive.saved.map((/** @type {Data} */ each) => ({
    name: "",
    revision: 0,
    ...each,
  }));
  await keep("requests", requests);
  await keep("saved", saved);
  share("requests", requests);
  share("saved", saved);
  const counts = { requests: requests.length, saved: saved.length };
  host.notify(t(host, "table.foundry.imported", counts), "info");
}
