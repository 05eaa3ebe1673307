/** @import { Data } from "../host.js" */
/** @import { Speaker } from "../wording.js" */
import { outcomeLabel } from "../check/card.js";
import { say, t } from "../wording.js";

/**
 * @param {Speaker} host
 * @param {Data} offered An `Offered`.
 */
export function offerLabel(host, { skill_name: skill, use_name: use }) {
  return use ? t(host, "table.skill-use", { skill, use }) : say(host, skill);
}

/**
 * @param {Speaker} host
 * @param {Data[]} offers
 */
export function offersLabel(host, offers) {
  return offers.map((offered) => offerLabel(host, offered)).join(` ${t(host, "table.or")} `);
}

/**
 * @param {Speaker} host
 * @param {Data} view
 */
export function requestTitle(host, view) {
  const [acting, opposing] = [view.acting, view.opposing].map((side) => offersLabel(host, side));
  const skills = acting && opposing ? t(host, "table.versus", { acting, opposing }) : "";
  return view.title || skills || acting || opposing;
}

/**
 * A request in one line, for a screen reader or a search.
 * @param {Speaker} host
 * @param {Data} view
 */
export function sayRequest(host, view) {
  const rows = view.rows.map((/** @type {Data} */ row) =>
    [row.name, row.numbers?.total, rowState(host, row)].join(" ").replace(/ +/g, " "),
  );
  return t(host, "table.summary", { title: requestTitle(host, view), rows });
}

/**
 * A row's verdict or, while it has none to show, how far it has got.
 * @param {Speaker} host
 * @param {Data} row
 */
export function rowState(host, row) {
  if (row.outcome) return outcomeLabel(host, { ...row.degree, outcome: row.outcome });
  return row.numbers ? "" : t(host, `table.status.${row.status}`);
}
