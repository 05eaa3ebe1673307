// The GM's log of requests, which is the only place where a wholly secret check shows.
/** @import { KeptRequest, View } from "../../engine/bridge.js" */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { openComposer } from "../../ui/requests/composer.js";
import { liveCard } from "../../ui/requests/live-card.js";
import { mountView } from "../../ui/view.js";
import { fileButton } from "../../ui/widgets.js";
import { t } from "../../ui/wording.js";
import { host } from "../host.js";
import { requests } from "./host.js";
import { findCard } from "./messages.js";
import { sealStatus } from "./passphrase.js";
import { LOG_LENGTH } from "./pruning.js";
import { importSaved } from "./saved.js";
import { caughtUp, sealState } from "./sealed.js";
import { share } from "./sharing.js";
import { keep, list } from "./vault.js";

const PAGE = 10;
/** How many requests of a file Python reads at a time. A whole log can be too much for one call. */
const BATCH = 50;

/** @typedef {{kept: KeptRequest, view: View | null}} Line */

export function openLog() {
  host.openWindow({ id: "log", title: t(host, "requests.foundry.log"), width: 380, mount });
}

/** @param {HTMLElement} element */
function mount(element) {
  let count = PAGE;
  function more() {
    count += PAGE;
    view.reload();
  }
  /** @param {Line[]} latest */
  const template = (latest) => html`<div class="tt-stack">
    <div class="tt-buttons">
      <button type="button" class="tt-primary" @click=${() => openComposer(requests)}>
        ${t(host, "requests.compose.title")}</button>
      <button type="button" @click=${() => view.act(exportSecrets)}>${t(host, "requests.foundry.export")}</button>
      ${fileButton(t(host, "requests.foundry.import"), ".json", (text) => view.act(() => importSecrets(text)))}
    </div>
    <p class="tt-hint">${t(host, "requests.foundry.log-hint")}
      ${latest.length > count ? t(host, "requests.foundry.log-limit", { count: LOG_LENGTH }) : nothing}</p>
    ${sealState() === "unsealed" ? nothing : sealStatus()}
    ${repeat(latest.slice(0, count), ({ kept }) => kept.id, entry)}
    ${latest.length > count ? html`<button type="button" @click=${more}>${t(host, "requests.foundry.older")}</button>` : nothing}
  </div>`;
  /** @type {ReturnType<typeof mountView>} */
  const view = mountView(element, host, {
    watch: [requests],
    load: async () => Promise.all((await list("requests", count + 1)).map(lineOf)),
    template,
  });
  return view.unmount;
}

/** @param {KeptRequest} kept */
const lineOf = async (kept) => ({ kept, view: await requests.view(kept.id) });

/** @param {Line} line */
function entry({ kept, view }) {
  const when = new Date(kept.at).toLocaleString(game.i18n.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  if (!view) return html`<p class="tt-error">${t(host, "requests.invalid.damaged")}</p>`;
  return html`<div><time class="tt-hint">${when}</time>${liveCard(requests, view)}</div>`;
}

async function exportSecrets() {
  await caughtUp();
  const archive = { format: 2, requests: await list("requests"), saved: await list("saved") };
  host.download(`take-ten-secrets-${game.world.id}.json`, JSON.stringify(archive));
}

/** @param {string} text */
function inParts(text) {
  try {
    const { requests: all, ...rest } = JSON.parse(text);
    return Array.from({ length: Math.ceil(all.length / BATCH) || 1 }, (_, part) => {
      const requests = all.slice(part * BATCH, (part + 1) * BATCH);
      return JSON.stringify({ ...rest, requests, ...(part > 0 && { saved: [] }) });
    });
  } catch {
    return [text]; // Python says what is wrong with it
  }
}

/** Nothing is taken from a file with any fault, and nothing newer is overwritten. @param {string} text */
async function importSecrets(text) {
  const parts = [];
  for (const part of inParts(text))
    parts.push(await host.engine.call("stored.archive", { text: part }));
  const [saved, read] = [parts[0].saved, parts.flatMap((part) => part.requests)];
  // One that was public must not be posted again, if its card has been deleted.
  const kept = read.map((each) => ({
    ...each,
    posted: each.posted || Boolean(each.players || findCard(each.id)),
  }));
  await keep("requests", kept);
  share(kept);
  await importSaved(saved);
  const counts = { requests: kept.length, saved: saved.length };
  host.notify(t(host, "requests.foundry.imported", counts), "info");
}
