// A request's card with the buttons that its viewer may use.
/** @import { Data } from "../host.js" */
/** @import { Table } from "./table.js" */
import { html, nothing } from "lit-html";
import { circumstanceField } from "../check/fields.js";
import { ask } from "../view.js";
import { checkbox, numberField } from "../widgets.js";
import { sayError, t } from "../wording.js";
import { fold, requestCard } from "./card.js";
import { openJoin } from "./people.js";
import { helpersFor, openAidPrompt, openPrompt } from "./prompt.js";
import { attempt, castOf, newId } from "./table.js";

/**
 * @typedef {object} Card
 * @property {Table} table
 * @property {Data} view
 * @property {(event: Data) => Promise<void>} send
 * @property {(label: string, action: () => unknown, look?: string) => unknown} button
 */

/** What is being done on each card, so that a double click is one click. */
const busy = new Set();

/**
 * @param {Table} table
 * @param {Data} view A `View`, as `table.view` gives it.
 */
export function liveCard(table, view) {
  const { host } = table;
  /** @param {string} what @param {() => unknown} action */
  async function once(what, action) {
    const key = `${view.id} ${what}`;
    if (busy.has(key)) return;
    busy.add(key);
    try {
      await action();
    } catch (error) {
      host.notify(sayError(host, error), "warning");
    }
    busy.delete(key);
  }
  /** @type {Card} */
  const card = {
    table,
    view,
    send: (event) =>
      once(JSON.stringify(event), () => table.send(view.id, { id: newId(), ...event })),
    button: (label, action, look = "") =>
      html`<button type="button" class=${look} @click=${action}>${label}</button>`,
  };
  /** @param {Data} row */
  const roll = (row) => once(row.id, () => rollAtOnce(card, row));
  const forGM = view.gm && {
    dc: (/** @type {Data} */ offered, /** @type {number} */ option) =>
      numberField(t(host, "dialog.dc"), offered.option.dc, (dc) =>
        card.send({ kind: "dc", option, dc }),
      ),
    rowTools: (/** @type {Data} */ row) => rowTools(card, row),
    aiderTools: (/** @type {Data} */ row, /** @type {Data} */ aider) =>
      html`<button type="button" class="tt-quiet" aria-label=${t(host, "table.dismiss", aider)}
        @click=${() => card.send({ kind: "dismiss", row: row.id, helper: aider.id })}>×</button>`,
    foot: gmTools(card),
  };
  return requestCard(host, view, { rowButtons: (row) => rowButtons(card, row, roll), ...forGM });
}

/**
 * One click rolls, unless there is a skill to choose or a refusal to read.
 * @param {Card} card
 * @param {Data} row
 */
async function rollAtOnce({ table, view }, row) {
  const cast = await castOf(table, view);
  const { options } = await ask(table.host, "table.prompt", { view, row: row.id, cast });
  if (options.length > 1 || options[0].refusal) openPrompt(table, view, row);
  else await attempt(table, view, row, { kind: "answer" });
}

/**
 * @param {Card} card
 * @param {Data} row
 * @param {(row: Data) => unknown} roll
 */
function rowButtons(card, row, roll) {
  const { table, view, button } = card;
  const { host } = table;
  if (table.pending?.(view.id, row.id)) {
    return html`<p class="tt-card-note tt-muted" role="status">${t(host, "table.sent")}</p>`;
  }
  const mine = (/** @type {string} */ action) => table.owns(row.id) && row.actions.includes(action);
  const mayAid = row.actions.includes("aid") && row.status === "waiting" && !(view.gm && row.npc);
  const buttons = [
    mine("answer") && button(t(host, "method.roll"), () => roll(row), view.gm ? "" : "tt-primary"),
    mine("answer") && button(t(host, "table.choose"), () => openPrompt(table, view, row)),
    !view.gm && mine("retry") && rowEvent(card, row, "retry"),
    mayAid && aidButton(card, row),
  ].filter(Boolean);
  return buttons.length ? html`<div class="tt-buttons">${buttons}</div>` : nothing;
}

/**
 * @param {Card} card
 * @param {Data} row
 */
function aidButton({ table, view, button }, row) {
  if (!helpersFor(table, view, row).length) return false;
  return button(t(table.host, "table.aid"), () => openAidPrompt(table, view, row));
}

/**
 * @param {Card} card
 * @param {Data} row
 * @param {string} kind
 */
function rowEvent({ table, send, button }, row, kind) {
  const fields = kind === "resend" ? {} : { turn: row.turn };
  return button(t(table.host, `table.do.${kind}`), () => send({ kind, row: row.id, ...fields }));
}

/**
 * @param {Card} card
 * @param {Data} row
 */
function rowTools(card, row) {
  const { table, view, send, button } = card;
  const { host } = table;
  if (view.status === "cancelled") return nothing;
  const has = (/** @type {string} */ action) => row.actions.includes(action);
  const unbar = () => send({ kind: "retry", row: row.id, turn: row.turn, override: true });
  const barred = row.degree?.retry_barred;
  const buttons = [
    ...["skip", "resend", "reset"].filter(has).map((kind) => rowEvent(card, row, kind)),
    has("retry") && (barred ? button(t(host, "table.unbar"), unbar) : rowEvent(card, row, "retry")),
    has("aid") && (row.status !== "waiting" || row.npc) && aidButton(card, row),
  ];
  return html`<div class="tt-buttons">${buttons.filter(Boolean)}</div>
    ${situation(card, [row], { row: row.id })}`;
}

/**
 * @param {Card} card
 * @param {Data[]} rows
 * @param {Data} whose
 */
function situation({ table: { host }, view, send }, rows, whose) {
  const threatened = rows.every((row) => row.threatened);
  const same = rows.every((row) => row.circumstance === rows[0].circumstance);
  const set = (/** @type {unknown} */ value) => send({ kind: "circumstance", ...whose, value });
  return html`<div class="tt-row">
    ${circumstanceField(host, view.circumstances, same ? rows[0]?.circumstance : null, set)}
    ${checkbox(t(host, "table.is-threatened"), threatened, (on) => send({ kind: "threaten", ...whose, on }))}
  </div>`;
}

/** @param {Card} card */
function gmTools(card) {
  const { table, view, send, button } = card;
  const { host } = table;
  /** @type {Data[]} */
  const waiting = view.rows.filter((/** @type {Data} */ row) => row.actions.includes("answer"));
  /** @param {string} key @param {Data} event @param {string} [look] */
  const sender = (key, event, look) => button(t(host, key, view), () => send(event), look);
  const first = [
    waiting.some((row) => row.npc) && sender("table.roll-npcs", { kind: "roll-rest", npcs: true }),
    waiting.some((row) => !row.npc) && sender("table.roll-rest", { kind: "roll-rest" }),
    view.unclocked && sender("table.advance", { kind: "clock" }),
  ];
  const live = view.status !== "cancelled";
  const rest = [
    waiting.some((row) => row.actions.includes("resend")) &&
      sender("table.do.resend", { kind: "resend" }),
    live && button(t(host, "table.join.open"), () => openJoin(table, view)),
    live && waiting.length > 0 && sender("table.cancel", { kind: "cancel" }, "tt-danger"),
  ];
  const reveals = view.reveals.map((/** @type {string} */ secret) =>
    sender(`table.reveal.${secret === "dc" && view.contest ? "numbers" : secret}`, {
      kind: "reveal",
      secret,
    }),
  );
  const acting = view.rows.filter((/** @type {Data} */ row) => row.side === "acting");
  const more = () => html`<div class="tt-request-tools">
    ${live ? situation(card, acting, {}) : nothing}
    <div class="tt-buttons">${rest.filter(Boolean)}</div>
    ${
      reveals.length
        ? html`<fieldset><legend>${t(host, "table.reveal.title")}</legend>
            <div class="tt-buttons">${reveals}</div></fieldset>`
        : nothing
    }
  </div>`;
  return html`<div class="tt-buttons">${first.filter(Boolean)}</div>
    <div class="tt-request-more tt-screen-only">${fold(view.id, t(host, "table.tools"), more)}</div>`;
}
