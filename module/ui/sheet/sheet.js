// A character's sheet: its pages, and the tabs that choose among them.
/** @import { Host, Subject, Unmount } from "../host.js" */
import { html, nothing } from "lit-html";
import "../../styles/sheet.css";
import { characterPages } from "../character/pages.js";
import { Draft } from "../drafts.js";
import { ask, mountView } from "../view.js";
import { segments } from "../widgets.js";
import { t } from "../wording.js";
import { mountSkills } from "./skills.js";

/**
 * Draws one page. `done` returns to the skills. Its draft is named by the page and the subject's id.
 * @typedef {(element: HTMLElement, host: Host, subject: Subject, done: () => void) => Unmount} PageMount
 */

/** @type {Record<string, PageMount>} */
const PAGES = { skills: mountSkills, ...characterPages };

/**
 * @param {HTMLElement} element
 * @param {Host} host
 * @param {Subject} subject
 * @param {string} [page] `skills`, `edit`, `level-up`, `retrain` or `history`.
 * @returns {Unmount}
 */
export function mountSheet(element, host, subject, page = "skills") {
  let current = "";
  /** @type {Map<string, {element: HTMLElement, unmount?: Unmount}>} */
  const mounted = new Map();
  const body = element.ownerDocument.createElement("div");

  /** @param {string} name */
  function discard(name) {
    mounted.get(name)?.unmount?.();
    mounted.delete(name);
  }

  /** @param {string} name */
  function mountPage(name) {
    const holder = element.ownerDocument.createElement("div");
    const done = () => {
      discard(name);
      show("skills");
    };
    return { element: holder, unmount: PAGES[name]?.(holder, host, subject, done) };
  }

  /** @param {string} name */
  function show(name) {
    // Unsaved edits outlast a look at another page.
    if (current !== "edit") discard(current);
    current = name;
    const shown = mounted.get(name) ?? mountPage(name);
    mounted.set(name, shown);
    body.replaceChildren(shown.element);
    tabs.draw();
  }

  const tabs = mountView(element, host, {
    watch: [subject],
    async load() {
      const { character, blank } = await subject.load();
      /** @type {string[]} */
      const names = await ask(host, "sheet.pages", { character, editable: subject.editable() });
      const wanted = current || (blank ? "edit" : page);
      const allowed = names.includes(wanted) ? wanted : "skills";
      if (allowed !== current) show(allowed);
      return names.filter((name) => name in PAGES);
    },
    template(names) {
      const choices = names.map((value) => ({ value, label: t(host, `sheet.tab.${value}`) }));
      if (names.length < 2) return nothing;
      const unsaved = choices.filter(
        ({ value }) => current === "skills" && new Draft(host, `${value} ${subject.id}`).restored,
      );
      const links = unsaved.map(
        ({ value, label }) => html` <button type="button" class="tt-link"
          aria-label="${t(host, "draft.waiting")} ${label}" @click=${() => show(value)}>${label}</button>`,
      );
      return html`${segments(t(host, "sheet.tabs"), current, choices, show, "tt-tabs")}
        ${links.length ? html`<p class="tt-info tt-unsaved tt-screen-only">${t(host, "draft.waiting")}${links}</p>` : nothing}`;
    },
  });
  element.append(body);
  body.className = "tt-page";
  return () => {
    tabs.unmount();
    for (const name of mounted.keys()) discard(name);
    body.remove();
  };
}
