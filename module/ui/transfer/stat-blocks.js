// The parts of an import that only stat blocks have: what was read, and how many to add.
/** @import { Host, Text } from "../host.js" */
/** @import { Held } from "./transfer.js" */
import { html, nothing } from "lit-html";
import { numberField } from "../widgets.js";
import { say, t } from "../wording.js";

const MOST_COPIES = 50;

/** @param {Host} host @param {Text[][]} lines */
export function linesRead(host, lines) {
  if (!lines.length) return nothing;
  return html`<div class="tt-lines-read">${lines.map((line) => html`<p>${say(host, line)}</p>`)}</div>`;
}

/** @param {Host} host @param {number} count @param {(count: number) => unknown} onChange */
export function howMany(host, count, onChange) {
  /** The title and the button show what is made of it. @param {string | null} text */
  const report = (text) =>
    onChange(Math.min(Math.max(Math.trunc(Number(text)) || 1, 1), MOST_COPIES));
  return numberField(t(host, "transfer.how-many"), count, report, { digits: true, eager: true });
}

/**
 * Makes a function that gives "Guard 1", "Guard 2" and so on, passing over names that are taken.
 * @param {Host} host
 * @param {Held[]} held
 */
export function copyNamer(host, held) {
  const taken = new Set(held.map(({ character }) => character.name));
  /** @type {Map<string, number>} */
  const last = new Map();
  return (/** @type {string} */ name) => {
    let [number, copy] = [last.get(name) ?? Number(taken.has(name)), ""];
    do copy = t(host, "transfer.copy", { name, number: ++number });
    while (taken.has(copy));
    last.set(name, number);
    return copy;
  };
}
