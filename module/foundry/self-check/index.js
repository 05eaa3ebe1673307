// The self-check's window. Opening it runs the check, and closing it stops the check.
/** @import { Line } from "./run.js" */
import { html, nothing, render } from "lit-html";
import { dropSecondClicks } from "../../shared/gestures.js";
import "../../styles/self-check.css";
import { say, t } from "../../ui/wording.js";
import { host, MODULE_ID } from "../host.js";
import { guarded } from "../notify.js";
import { menuFor } from "../windows.js";
import { sweepCards } from "./card.js";
import { rawRows, reportOf, summary } from "./report.js";
import { newLines, runLines } from "./run.js";
import { answerSelfChecks } from "./users.js";

export function initSelfCheck() {
  // Unlike the other menus it waits for nothing, since it must open when the engine cannot start.
  game.settings.registerMenu(MODULE_ID, "self-check", {
    name: "TAKETEN.self-check.title",
    label: "TAKETEN.self-check.menu",
    hint: "TAKETEN.self-check.hint",
    icon: "fa-solid fa-stethoscope",
    type: menuFor(openSelfCheck),
    restricted: true,
  });
  answerSelfChecks();
  Hooks.once("ready", () => void (game.user.isGM && guarded(sweepCards)()));
}

export function openSelfCheck() {
  host.openWindow({ id: "self-check", title: t(host, "self-check.title"), width: 620, mount });
}

/** @param {HTMLElement} element */
function mount(element) {
  const open = new AbortController();
  const root = element.appendChild(element.ownerDocument.createElement("div"));
  root.className = "tt-stack tt-self-check";
  dropSecondClicks(root);
  let lines = newLines();
  let report = "";
  let copied = "";

  async function run() {
    [lines, report, copied] = [newLines(), "", ""];
    await runLines(lines, open.signal, draw);
    report = reportOf(lines);
    draw();
  }

  /** The clipboard API is absent on plain HTTP, and this way works everywhere. */
  function copy() {
    const box = /** @type {HTMLTextAreaElement} */ (root.querySelector("textarea"));
    box.focus({ preventScroll: true });
    box.select();
    const worked = box.ownerDocument.execCommand("copy");
    copied = t(host, worked ? "self-check.copied" : "self-check.not-copied");
    draw();
  }

  function draw() {
    if (open.signal.aborted) return;
    const done = lines.reduce((sum, line) => sum + line.done, 0) / lines.length;
    const running = html`<label class="tt-starting">
      ${t(host, "self-check.running")}<progress max="1" .value=${done}></progress>
    </label>`;
    const finished = html`<div class="tt-row">
        <button type="button" class="tt-primary" @click=${copy}>${t(host, "self-check.copy")}</button>
        <button type="button" @click=${guarded(run)}>${t(host, "self-check.again")}</button>
        <span role="status">${copied}</span>
      </div>
      <textarea readonly rows="3" aria-label=${t(host, "self-check.report")} .value=${report}></textarea>
      <p class="tt-hint">${t(host, "self-check.no-secrets")}</p>`;
    render(
      html`<b role="status">${report ? summary(lines) : nothing}</b>
        ${report ? finished : running}
        <ul class="tt-self-check-lines">${lines.map(lineView)}</ul>`,
      root,
    );
  }

  guarded(run)();
  return () => {
    open.abort();
    root.remove();
  };
}

/** @param {Line} line */
function lineView({ id, standing, findings, seen, asides, names }) {
  const aside = (/** @type {string} */ text) =>
    html`<i class="tt-aside" title=${t(host, "self-check.aside")}>${text}</i>`;
  const rows = [
    ...findings.map(
      ({ standing: each, notice, about }) =>
        html`<li data-standing=${each}>${about ? aside(names[about - 1]) : nothing} ${say(host, notice)}</li>`,
    ),
    ...rawRows(seen).map((text) => html`<li>${text}</li>`),
    ...asides.map((text) => html`<li>${aside(text)}</li>`),
  ];
  return html`<li data-line=${id} data-standing=${standing}>
    <span class="tt-badge">${t(host, `self-check.standing.${standing}`)}</span>
    <b>${t(host, `self-check.lines.${id}.name`)}</b>
    <ul>${rows}</ul>
  </li>`;
}
