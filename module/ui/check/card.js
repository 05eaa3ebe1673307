// A check's chat card. It is stored as HTML, so it has no listeners and no SVG.
/** @import { Data } from "../host.js" */
/** @import { Speaker } from "../wording.js" */
import { html, nothing } from "lit-html";
import "../../styles/base.css";
import "../../styles/card.css";
import { sourceBadges } from "../widgets.js";
import { say, sayRulings, signed, t } from "../wording.js";

/**
 * @param {Speaker} host
 * @param {Data} result A `Result`.
 */
export function checkCard(host, result) {
  const { subject } = result;
  return html`<div class="tt-root tt-card" data-outcome=${result.outcome ?? "none"}>
    <div class="tt-card-head">
      <span class="tt-card-skill">${say(host, subject.skill_name)}</span>
      ${subject.use ? html`<span class="tt-card-use">${subject.use_name}</span>` : nothing}
      <span class="tt-card-name">${subject.character}</span>
    </div>
    <div class="tt-card-score">
      <span class="tt-total" title=${t(host, "card.total")}>${result.total}</span>
      <span class="tt-card-reading">${verdict(host, result)}
        <span class="tt-muted">${t(host, result.take ? "card.taken" : "card.rolled", result)}</span>
      </span>
    </div>
    ${resultNotes(host, result)} ${opponents(host, result.verdicts)}
    <details class="tt-card-more">
      <summary>${t(host, "card.breakdown")}</summary>
      ${breakdown(host, result.terms, { label: dieLabel(host, result), value: result.die })}
      ${result.rulings.length ? html`<p class="tt-hint">${sayRulings(host, result.rulings)}</p>` : nothing}
    </details>
    <div class="tt-card-foot">
      <span class="tt-time">${t(host, "card.time", { time: result.time })}</span>
      ${result.manual ? html`<span class="tt-badge">${t(host, "card.manual")}</span>` : nothing}
      ${sourceBadges(host, subject)}
    </div>
  </div>`;
}

/**
 * One line about a result, for a screen reader or a log.
 * @param {Speaker} host
 * @param {Data} result
 */
export function sayResult(host, result) {
  const { character: name, skill_name: skill } = result.subject;
  const outcome = result.outcome ? outcomeLabel(host, result) : "";
  return `${t(host, "card.summary", { name, skill, total: result.total })} ${outcome}`.trim();
}

/**
 * @param {Speaker} host
 * @param {Data} result Anything with `outcome`, and perhaps `greater`.
 */
export function outcomeLabel(host, result) {
  return t(host, result.greater ? "outcome.greater" : `outcome.${result.outcome}`);
}

/**
 * The degree reached, a barred retry, and anything else that the rules remark on.
 * @param {Speaker} host
 * @param {Data} result
 */
export function resultNotes(host, result) {
  const barred = result.retry_barred ? t(host, "card.retry-barred") : "";
  const notes = [result.band, ...result.notes, barred].filter(Boolean);
  return notes.map((note) => html`<p class="tt-card-note">${say(host, note)}</p>`);
}

/**
 * Every term, with what was offered and why, where less was counted.
 * @param {Speaker} host
 * @param {Data[]} terms
 * @param {{label: string, value: number}} [die]
 */
export function breakdown(host, terms, die) {
  return html`<ul class="tt-terms">
    ${die ? html`<li><span>${die.label}</span> <b>${die.value}</b></li>` : nothing}
    ${terms.map(
      (term) =>
        html`<li class=${term.reason && !term.counted ? "tt-dropped" : nothing}>
          <span>${say(host, term.label)}
            ${term.reason ? html`<small>${say(host, term.reason)}</small>` : nothing}</span>
          <b>${term.reason ? html`<s>${signed(term.value)}</s>` : nothing}
            ${term.reason && !term.counted ? nothing : signed(term.counted)}</b>
        </li>`,
    )}
  </ul>`;
}

/**
 * @param {Speaker} host
 * @param {Data} result
 */
function dieLabel(host, { take }) {
  return take ? t(host, "method.take", { take }) : t(host, "card.die");
}

/**
 * @param {Speaker} host
 * @param {Data} result
 */
function verdict(host, result) {
  if (!result.outcome) return nothing;
  const [only, second] = result.verdicts;
  const target = only ? t(host, "card.against", only) : t(host, "card.dc", result);
  const shown = !second && (only || result.dc !== null);
  return html`<span><span class="tt-verdict">${outcomeLabel(host, result)}</span>
    ${shown ? html`<span class="tt-target">${target} (${signed(result.margin)})</span>` : nothing}</span>`;
}

/**
 * @param {Speaker} host
 * @param {Data[]} verdicts
 */
function opponents(host, verdicts) {
  if (verdicts.length < 2) return nothing;
  return html`<ul class="tt-terms">
    ${verdicts.map(
      (each) =>
        html`<li data-outcome=${each.outcome}>
          <span>${each.name || t(host, "card.opponent")} ${each.total}</span>
          <b class="tt-verdict">${outcomeLabel(host, each)}</b>
        </li>`,
    )}
  </ul>`;
}
