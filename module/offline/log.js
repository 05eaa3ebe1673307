/** @import { Page } from "./host.js" */
import { html } from "lit-html";
import { checkCard } from "../ui/check/card.js";
import { mountView } from "../ui/view.js";
import { t } from "../ui/wording.js";

/** @param {HTMLElement} element @param {Page} page */
export function mountLog(element, page) {
  const { store } = page;
  return mountView(element, page, {
    watch: [store],
    load: async () => store.keys("card").slice(-20).reverse(),
    template: (keys) => html`<h2>${t(page, "page.log.title")}</h2>
      <ol class="tt-entries">${keys.map((key) => html`<li class="tt-entry" data-key=${key}>${checkCard(page, store.get(key).result)}</li>`)}</ol>`,
  }).unmount;
}
