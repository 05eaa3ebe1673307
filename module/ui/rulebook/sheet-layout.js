// What a spreadsheet was taken for, in the review of its import, where the GM can correct it.
/** @import { Calls, SheetCorrectionsInput, SheetLayout } from "../../engine/bridge.js" */
/** @import { Review, Session } from "./session.js" */
import { html, nothing } from "lit-html";
import "../../styles/sheet-layout.css";
import { checkbox, segments, selectField } from "../widgets.js";
import { say, t } from "../wording.js";
import { faultDetails } from "./session.js";

/** @typedef {Omit<Calls["rulebook.import-csv"]["args"], "basis" | "text">} SheetOptions */
/** @typedef {(corrections: () => SheetCorrectionsInput) => unknown} Choose */

export const SHEET_KINDS = /** @type {const} */ (["skills", "uses", "classes"]);

/**
 * @param {Session} session
 * @param {Review} review
 * @param {SheetOptions} args Changed in place.
 */
export function sheetLayout(session, review, args) {
  const { host } = session;
  const word = (/** @type {string} */ key) => t(host, `rulebook.review.${key}`);
  /** @param {() => SheetOptions} options Asked for in turn, so that quick choices add up. */
  const change = (options) =>
    session.view.act(async () => {
      Object.assign(args, options());
      review.moves = {};
      await session.work(review);
      if (review.error) review.proposal = undefined;
    });
  /** @type {Choose} */
  const choose = (corrections) => change(() => ({ told: { ...args.told, ...corrections() } }));
  const fault = faultDetails(review.error);
  const layout = /** @type {SheetLayout | undefined} */ (fault.layout) ?? review.proposal?.sheet;
  if (!layout) return nothing;
  const kinds = SHEET_KINDS.map((value) => ({ value, label: t(host, `rulebook.list.${value}`) }));
  const modes = [false, true].map((value) => ({ value, label: word(value ? "replace" : "add") }));
  /** @param {SheetLayout["kind"]} kind */
  const readAs = (kind) => kind !== layout.kind && choose(() => ({ kind, columns: {} }));
  const similar = checkbox(t(host, "rulebook.sheet.similar"), !!args.told?.similar_are_new, (on) =>
    choose(() => ({ similar_are_new: on })),
  );
  return html`<div class="tt-rb-bar">
      <span>${word("sheet")}</span>
      ${segments(word("sheet"), layout.kind, kinds, readAs)}
      ${segments(word("mode"), !!args.replacing, modes, (replacing) => change(() => ({ replacing })))}
    </div>
    <p class="tt-hint">${word(args.replacing ? "replace-hint" : "add-hint")}</p>
    ${columns(session, layout, args, choose)}
    ${args.told?.similar_are_new || fault.similar ? similar : nothing}`;
}

/**
 * @param {Session} session
 * @param {SheetLayout} layout
 * @param {SheetOptions} args
 * @param {Choose} choose
 */
function columns({ host }, layout, args, choose) {
  /** @type {(key: string, values?: object) => string} */
  const word = (key, values) => t(host, `rulebook.sheet.${key}`, values);
  const rows = [
    { value: "0", label: word("no-headings") },
    ...Object.entries(layout.top_rows).map(([row, text]) => ({
      value: row,
      label: word("row", { row, text }),
    })),
  ];
  const meanings = [
    { value: "", label: word("unused") },
    ...layout.meanings.map(({ value, label }) => ({ value, label: say(host, label) })),
  ];
  const headings = selectField(word("headings"), String(layout.heading_row), rows, (row) =>
    choose(() => ({ heading_row: Number(row) })),
  );
  const fields = layout.columns.map((column) => {
    const label = word(column.heading ? "column" : "unheaded", column);
    /** @param {string} meaning */
    const assign = (meaning) =>
      choose(() => ({
        kind: layout.kind,
        columns: { ...args.told?.columns, [column.letter]: meaning },
      }));
    return html`<li ?data-unused=${!column.meaning}>
      ${selectField(label, args.told?.columns?.[column.letter] ?? column.meaning, meanings, assign)}
      <small class="tt-muted">${column.examples.join(" · ") || word("empty")}</small>
    </li>`;
  });
  return html`<div class="tt-rb-layout">
    ${headings}
    <ul aria-label=${word("columns")}>${fields}</ul>
  </div>`;
}
