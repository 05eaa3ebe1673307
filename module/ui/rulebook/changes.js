// The differences between two rulebooks, grouped by list.
/** @import { FieldChange, RulebookChange } from "../../engine/bridge.js" */
/** @import { Host } from "../host.js" */
import { html, nothing, render } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import "../../styles/rulebook.css";
import { say, t } from "../wording.js";
import { PAGE_SIZE } from "./paging.js";

const OPEN_UP_TO = 12;

/**
 * @param {Pick<Host, "lookup">} host
 * @param {RulebookChange[]} changes
 */
export function changeList(host, changes) {
  /** @type {Map<string, RulebookChange[]>} */
  const groups = new Map();
  for (const change of changes) {
    const key = `${change.list} ${change.kind}`;
    if (!groups.get(key)?.push(change)) groups.set(key, [change]);
  }
  const sections = [...groups.values()].map((group) => {
    const [{ list, kind, fields }] = group;
    const isWhole = list === "game" || list === "rules";
    const count = isWhole ? fields.length : group.length;
    const name = t(host, `rulebook.list.${list}`);
    const title = t(host, list === "game" ? "rulebook.list.game" : `rulebook.review.${kind}`, {
      list: name,
      count,
    });
    const values = group.flatMap((each) => each.fields).flatMap((f) => [...f.before, ...f.after]);
    const isShort = count <= OPEN_UP_TO && values.length <= 2 * OPEN_UP_TO;
    const body = () => (isWhole ? lines(host, fields) : items(host, group));
    return html`<div data-status=${kind}>${folded(title, body, isShort)}</div>`;
  });
  return keyed(changes, html`<div class="tt-rb-changes">${sections}</div>`);
}

/**
 * Details that are drawn only once they are opened.
 * @param {string} title
 * @param {() => unknown} body
 * @param {boolean} open
 */
export function folded(title, body, open) {
  if (open) return html`<details open><summary>${title}</summary>${body()}</details>`;
  /** @param {{target: {lastElementChild: HTMLElement}}} event */
  const fill = (event) => render(body(), event.target.lastElementChild);
  return html`<details @toggle=${fill}><summary>${title}</summary><div></div></details>`;
}

/**
 * A list that is drawn a part at a time.
 * @template T
 * @param {Pick<Host, "lookup">} host
 * @param {T[]} all
 * @param {(item: T) => unknown} draw
 * @param {number} [size]
 * @returns {unknown}
 */
export function longList(host, all, draw, size = PAGE_SIZE) {
  const rest = all.slice(size);
  const more = t(host, "rulebook.more", { count: Math.min(rest.length, PAGE_SIZE) });
  return html`<ul>${all.slice(0, size).map((item) => html`<li>${draw(item)}</li>`)}</ul>
    ${rest.length ? folded(more, () => longList(host, rest, draw), false) : nothing}`;
}

/**
 * @param {Pick<Host, "lookup">} host
 * @param {RulebookChange[]} changes
 */
function items(host, changes) {
  return longList(host, changes, ({ name, fields }) => {
    const details = fields.flatMap((field) => sayField(host, field));
    return html`<b>${say(host, name)}</b> <span class="tt-muted">${details.join(" · ")}</span>`;
  });
}

/**
 * @param {Pick<Host, "lookup">} host
 * @param {FieldChange[]} fields
 */
function lines(host, fields) {
  return longList(host, fields, (field) => sayField(host, field).join(" · "));
}

/**
 * @param {Pick<Host, "lookup">} host
 * @param {FieldChange} field
 */
function sayField(host, field) {
  const [before, after] = [field.before.length, field.after.length];
  const forms = field.is_list ? [after && "joined", before && "left"] : [before ? "became" : "set"];
  return forms.filter(Boolean).map((form) => t(host, `rulebook.value.${form}`, field));
}
