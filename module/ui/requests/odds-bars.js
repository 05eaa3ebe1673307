/** @import { Method, Prospect, Way } from "../../engine/bridge.js" */
/** @import { Speaker } from "../wording.js" */
import { html, nothing } from "lit-html";
import { say, signed, t } from "../wording.js";

/**
 * Each character's chance by rolling, and what each open take would do: for one check, or a goal.
 * @param {Speaker} host
 * @param {Prospect[]} rows
 */
export function oddsBars(host, rows) {
  if (!rows.length) return nothing;
  return html`<ul class="tt-odds" aria-label=${t(host, "requests.compose.odds")}>
    ${rows.map(
      (row) =>
        html`<li>
          <span><b>${row.name}</b> <small>${say(host, row.skill_name)} ${signed(row.modifier)}</small></span>
          ${row.refusal ? html`<small class="tt-odds-closed">${say(host, row.refusal)}</small>` : chances(host, row)}
          ${row.methods[0]?.noticed && row.methods[0].notes[0] ? html`<small class="tt-odds-noticed">${say(host, row.methods[0].notes[0])}</small>` : nothing}
          ${reminder(host, row)}
        </li>`,
    )}
  </ul>`;
}

/**
 * @param {Speaker} host
 * @param {Prospect} row
 */
function reminder(host, { situational }) {
  if (!situational.length) return nothing;
  const bonuses = situational.map((each) => t(host, "sheet.situational", each));
  return html`<small class="tt-odds-reminder tt-muted">${t(host, "requests.compose.situational", { bonuses })}</small>`;
}

/**
 * @param {Speaker} host
 * @param {Prospect} row
 */
function chances(host, { methods, ways }) {
  const [roll, ...open] = ways.length ? ways : methods.filter((each) => !each.closed);
  const bar = html`<span class="tt-bar" title=${t(host, "dialog.exact", roll)}>
    <span><span style="width: ${roll.percent}%"></span></span><b>${t(host, "dialog.chance", roll)}</b></span>`;
  return html`${roll.percent === null ? html`<span></span>` : bar}
    <span class="tt-odds-takes">${open.map((take) => takeBadge(host, take))}</span>`;
}

/**
 * @param {Speaker} host
 * @param {Method | Way} take
 */
function takeBadge(host, take) {
  const outcome = { 0: "failure", 100: "success" }[Number(take.percent ?? 50)] ?? "none";
  const mark = { failure: "✗", success: "✓" }[outcome];
  const total = "total" in take ? `= ${take.total}` : "";
  const result = mark ?? (take.percent === null ? total : t(host, "dialog.chance", take));
  const said = mark ? t(host, `outcome.${outcome}`) : nothing;
  return html`<span class="tt-badge" data-outcome=${outcome} title=${said}>${say(host, take.name)} ${result}</span>`;
}
