// A character's sheet: its pages, and the tabs that choose among them.
/** @import { Host, Subject, Unmount } from "../host.js" */
import { nothing } from "lit-html";
import "../../styles/sheet.css";
import { characterPages } from "../character/pages.js";
import { ask, mountView } from "../view.js";
import { segments } from "../widgets.js";
import { t } from "../wording.js";
import { mountSkills } from "./skills.js";

/**
 * Draws one page. `done` returns to the skills.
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
  /** @type {Unmount | undefined} */
  let unmountPage;
  const body = element.ownerDocument.createElement("div");

  /** @param {string} name */
  function show(name) {
    unmountPage?.();
    current = name;
    unmountPage = PAGES[name]?.(body, host, subject, () => show("skills"));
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
      return names.length > 1
        ? segments(t(host, "sheet.tabs"), current, choices, show, "tt-tabs")
        : nothing;
    },
  });
  element.append(body);
  body.className = "tt-page";
  return () => {
    tabs.unmount();
    unmountPage?.();
    body.remove();
  };
}
