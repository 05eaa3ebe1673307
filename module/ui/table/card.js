// A request's card. Without `parts` it is inert, so it can be stored as HTML.
/** @import { Data } from "../host.js" */
/** @import { Speaker } from "../wording.js" */
import { html, nothing } from "lit-html";
import { AsyncDirective, directive } from "lit-html/async-directive.js";
import { repeat } from "lit-html/directives/repeat.js";
import "../../styles/table.css";
import { breakdown, outcomeLabel } from "../check/card.js";
import { sourceBadges } from "../widgets.js";
import { say, sayRulings, t } from "../wording.js";
import { offerLabel, requestTitle, rowState } from "./labels.js";

/**
 * The live parts of a card. Each gives a template.
 * @typedef {object} Parts
 * @property {(offered: Data, index: number) => unknown} [dc]
 * @property {(row: Data) => unknown} [rowButtons]
 * @property {(row: Data) => unknown} [rowTools]
 * @property {(row: Data, aider: Data) => unknown} [aiderTools]
 * @property {unknown} [foot]
 */

/** Foundry builds a card anew at each change, which would close what the user had opened. */
const unfolded = new Set();

/** A fold of a live card. Its body is built when it opens, so that a crowd draws quickly. */
class Fold extends AsyncDirective {
  /**
   * @override
   * @param {string} key
   * @param {unknown} summary
   * @param {() => unknown} body
   * @returns {unknown}
   */
  render(key, summary, body) {
    /** @param {ToggleEvent} event */
    const toggled = (event) => {
      if (event.newState === "open") unfolded.add(key);
      else unfolded.delete(key);
      if (this.isConnected) this.setValue(this.render(key, summary, body));
    };
    const open = unfolded.has(key);
    return html`<details ?open=${open} @toggle=${toggled}>
      <summary>${summary}</summary>${open ? body() : nothing}</details>`;
  }
}

export const fold = directive(Fold);

/**
 * @param {Speaker} host
 * @param {Data} view A `View`.
 * @param {Parts} [parts]
 */
export function requestCard(host, view, parts) {
  const title = requestTitle(host, view);
  const badges = [
    view.passive && "table.passive",
    view.status === "cancelled" && "table.cancelled",
  ];
  return html`<div class="tt-root tt-card tt-request" data-status=${view.status}
    data-outcome=${view.group_outcome ?? "none"}>
    <div class="tt-card-head">
      <span class="tt-card-skill">${view.title || !needsList(view) ? title : t(host, "table.choice")}</span>
      ${badges.map((key) => (key ? html`<span class="tt-badge">${t(host, key)}</span>` : nothing))}
      ${needsList(view) ? nothing : target(host, view, view.acting[0], 0, parts)}
    </div>
    ${needsList(view) ? options(host, view, parts) : nothing}
    ${side(host, view, "acting", parts)} ${side(host, view, "opposing", parts)}
    ${group(host, view)}
    <div class="tt-card-foot">
      <span class="tt-time">${view.time ? t(host, "card.time", view) : ""}</span>
      <span class="tt-secrecy">${secrecy(host, view)}</span>
      ${sources(host, [...view.acting, ...view.opposing])}
    </div>
    ${parts?.foot ?? nothing}
  </div>`;
}

/**
 * Whose content the options rest on, each source named once.
 * @param {Speaker} host
 * @param {Data[]} offers
 */
function sources(host, offers) {
  const starter = offers.find((offered) => offered.starter)?.starter ?? "";
  return sourceBadges(host, { starter }, [...new Set(offers.map((offered) => offered.origin))]);
}

/** @param {Data} view */
const needsList = (view) => Boolean(view.title) || (!view.contest && view.acting.length > 1);

/**
 * @param {Speaker} host
 * @param {Data} view
 * @param {Parts} [parts]
 */
function options(host, view, parts) {
  if (view.contest) return html`<p>${requestTitle(host, { ...view, title: "" })}</p>`;
  return html`<ul class="tt-offers">
    ${view.acting.map(
      (/** @type {Data} */ offered, /** @type {number} */ index) =>
        html`<li><span>${offerLabel(host, offered)}</span>
          ${target(host, view, offered, index, parts)}</li>`,
    )}
  </ul>`;
}

/**
 * @param {Speaker} host
 * @param {Data} view
 * @param {Data} offered
 * @param {number} index
 * @param {Parts} [parts]
 */
function target(host, view, offered, index, parts) {
  if (view.contest) return nothing;
  const { dc, against } = offered.option;
  if (parts?.dc && !against.length) return parts.dc(offered, index);
  const totals = against.map((/** @type {Data} */ each) => each.total);
  const key = totals.length ? "card.against" : "card.dc";
  if (dc === null && !totals.length) return nothing;
  return html`<span class="tt-request-dc">${t(host, key, { dc, total: totals })}</span>`;
}

/**
 * @param {Speaker} host
 * @param {Data} view
 * @param {string} name
 * @param {Parts} [parts]
 */
function side(host, view, name, parts) {
  /** @type {Data[]} */
  const rows = view.rows.filter((/** @type {Data} */ row) => row.side === name);
  if (!rows.length) return nothing;
  const divided = name === "opposing" && rows.length < view.rows.length;
  return html`${divided ? html`<p class="tt-versus">${t(host, "table.against")}</p>` : nothing}
    <ul class="tt-seats">
      ${repeat(
        rows,
        (row) => row.id,
        (row) => seat(host, view, row, parts),
      )}
    </ul>`;
}

/**
 * @param {Speaker} host
 * @param {Data} view
 * @param {Data} row
 * @param {Parts} [parts]
 */
function seat(host, view, row, parts) {
  const mark =
    row.numbers?.total ?? { waiting: "…", answered: "?", skipped: "–" }[String(row.status)];
  const line = html`<span class="tt-seat-total">${mark}</span>
    <span class="tt-seat-who"><b class="tt-seat-name">${row.name}</b>
      <small>${remarks(host, view, row).map((text) => html`<span>${text}</span> `)}</small></span>
    <span class=${row.outcome ? "tt-verdict" : "tt-hint"}>${rowState(host, row)}</span>`;
  const more = () =>
    html`<div class="tt-seat-more">${details(host, row)}${parts?.rowTools?.(row)}</div>`;
  const folded = () =>
    parts
      ? fold(`${view.id} ${row.id}`, line, more)
      : html`<details><summary>${line}</summary>${more()}</details>`;
  const barred = row.degree?.retry_barred && t(host, "card.retry-barred");
  const notes = [row.degree?.band, ...row.notes, barred].filter(Boolean);
  return html`<li data-outcome=${row.outcome ?? "none"} data-status=${row.status}>
    ${row.numbers || parts?.rowTools ? folded() : html`<div class="tt-seat">${line}</div>`}
    ${notes.map((note) => html`<p class="tt-card-note">${say(host, note)}</p>`)}
    ${verdicts(host, view, row)}
    ${row.aiders.map(
      (/** @type {Data} */ aider) =>
        html`<p class="tt-card-note tt-aider"><span>${aiderLabel(host, row, aider)}</span>
          ${parts?.aiderTools?.(row, aider)}</p>`,
    )}
    ${parts?.rowButtons?.(row)}
  </li>`;
}

/**
 * @param {Speaker} host
 * @param {Data} view
 * @param {Data} row
 */
function remarks(host, view, row) {
  const { effort, numbers } = row;
  const offers = view[row.side];
  return [
    effort && offers.length > 1 && say(host, offers[effort.option].skill_name),
    numbers && t(host, effort.take ? "table.taken" : "table.rolled", { ...effort, ...numbers }),
    !numbers && effort?.take && t(host, "method.take", effort),
    effort?.manual && t(host, "card.manual"),
    row.tries > 0 && t(host, "table.try", { count: row.tries + 1 }),
    row.hidden && t(host, "table.hidden"),
    row.status === "waiting" && row.threatened && t(host, "table.threatened"),
    !numbers && row.circumstance && t(host, "table.circumstance", row),
  ].filter(Boolean);
}

/**
 * @param {Speaker} host
 * @param {Data} row
 */
function details(host, { numbers, effort, degree, time }) {
  if (!numbers) return nothing;
  const label = effort.take ? t(host, "method.take", effort) : t(host, "card.die");
  const facts = [
    typeof degree?.margin === "number" && t(host, "table.margin", degree),
    `${t(host, "card.time", { time })}.`,
    sayRulings(host, degree?.rulings),
  ];
  return html`${breakdown(host, numbers.terms, { label, value: numbers.die })}
    <p class="tt-hint">${facts.filter(Boolean).join(" ")}</p>`;
}

/**
 * With a single character on the acting side, each opponent's own line has its verdict.
 * @param {Speaker} host
 * @param {Data} view
 * @param {Data} row
 */
function verdicts(host, view, row) {
  const acting = view.rows.filter((/** @type {Data} */ each) => each.side === "acting");
  if (row.side !== "acting" || acting.length < 2 || row.verdicts.length < 2) return nothing;
  return html`<p class="tt-card-note">
    ${row.verdicts.map(
      (/** @type {Data} */ each) =>
        html`<span class="tt-duel" data-outcome=${each.outcome}>${each.name}:
          <span class="tt-verdict">${outcomeLabel(host, each)}</span></span> `,
    )}
  </p>`;
}

/**
 * @param {Speaker} host
 * @param {Data} row
 * @param {Data} aider
 */
function aiderLabel(host, row, aider) {
  const values = { ...aider, skill: aider.skill_name };
  if (row.effort && row.effort.option !== aider.effort.option) {
    return t(host, "table.aider-unused", values);
  }
  return t(host, aider.total === null ? "table.aider" : "table.aider-total", values);
}

/**
 * @param {Speaker} host
 * @param {Data} view
 */
function group(host, view) {
  if (view.group === "none") return nothing;
  const outcome = view.group_outcome;
  return html`<p class="tt-group" data-outcome=${outcome ?? "none"}>
    <span>${t(host, `table.group.${view.group}`)}</span>
    ${outcome ? html`<span class="tt-verdict">${outcomeLabel(host, { outcome })}</span>` : nothing}
  </p>`;
}

/**
 * Name the most that is hidden.
 * @param {Speaker} host
 * @param {Data} view
 */
function secrecy(host, view) {
  const most = ["check", "rolls", "verdicts", "dc"].find((each) => view.hidden.includes(each));
  if (!most) return "";
  return t(host, `table.kept.${most === "dc" && view.contest ? "opponents" : most}`);
}
