/** @import { View } from "../ui/view.js" */
/** @import { Page } from "./host.js" */
import { html, nothing } from "lit-html";
import { mountView } from "../ui/view.js";
import { segments } from "../ui/widgets.js";
import { t } from "../ui/wording.js";

const THEMES = /** @type {const} */ (["auto", "light", "dark"]);

/** @param {Page} page */
export function openAbout(page) {
  const title = t(page, "page.about.title");
  page.openWindow({ id: "about", title, mount: (element) => mountAbout(element, page) });
}

async function notices() {
  return document.getElementById("tt-notices")?.textContent ?? (await fetch("NOTICES.txt")).text();
}

/** @param {HTMLElement} element @param {Page} page */
function mountAbout(element, page) {
  let licences = "";
  const phrase = (/** @type {string} */ key) =>
    t(page, `page.about.${key}`, { version: BUILD_VERSION });
  const themes = THEMES.map((value) => ({ value, label: phrase(value) }));
  const offline = BUILD_TARGET === "single" || navigator.serviceWorker?.controller;
  const showLicences = () =>
    view.act(async () => {
      licences = await notices();
    });
  /** @type {View} */
  const view = mountView(element, page, {
    load: async () => {},
    template: () => html`<div class="tt-stack">
      <div class="tt-field"><span aria-hidden="true">${phrase("theme")}</span>
        ${segments(phrase("theme"), page.settings().theme, themes, (theme) => view.act(() => page.setSettings({ theme })))}</div>
      <p>${phrase("version")}</p>
      <p class=${offline ? "tt-info" : "tt-warning"}>${phrase(offline ? "offline" : "online")}</p>
      <details @toggle=${showLicences}><summary>${phrase("licences")}</summary>
        ${licences ? html`<pre class="tt-licences">${licences}</pre>` : nothing}</details>
    </div>`,
  });
  return view.unmount;
}
