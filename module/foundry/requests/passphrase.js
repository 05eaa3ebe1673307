// The window in which a GM chooses, gives or changes the passphrase of the saved requests.
/** @import { Window } from "../../ui/host.js" */
import { html, nothing } from "lit-html";
import { keyed } from "lit-html/directives/keyed.js";
import { Listeners } from "../../shared/listeners.js";
import { mountView } from "../../ui/view.js";
import { t } from "../../ui/wording.js";
import { host } from "../host.js";
import { guarded, problem } from "../notify.js";
import {
  currentSalt,
  hasForgottenBoxes,
  sealChanges,
  sealState,
  setPassphrase,
  sync,
  unlock,
  worldIsBehind,
} from "./sealed.js";

/** Players hold the sealed copy, and can try guesses on it for as long as they like. */
const SHORTEST = 12;

/** @typedef {"choose" | "unlock" | "change" | "forgot" | "earlier"} Purpose */

const PURPOSES = /** @type {const} */ ({ unsealed: "choose", locked: "unlock", open: "change" });

/** Tells that the window has closed. */
const closings = new Listeners();

/** One object, so that asking again raises the open window and leaves what is typed in it. @type {Window} */
const passphraseWindow = {
  id: "passphrase",
  get title() {
    return t(host, "requests.sealed.title");
  },
  width: 440,
  mount,
};

/** @returns {Promise<void>} Resolves when the window closes. */
export function askForPassphrase() {
  host.openWindow(passphraseWindow);
  return new Promise((resolve) => {
    const stop = closings.subscribe(() => {
      stop();
      resolve();
    });
  });
}

export async function needUnlocked() {
  if (sealState() === "locked") await askForPassphrase();
  if (sealState() === "locked") throw problem("requests.sealed.locked");
}

/** Where the saved requests are, and what the GM can do about it. */
export function sealStatus() {
  const state = sealState() === "open" && worldIsBehind() ? "behind" : sealState();
  const act = guarded(() => (state === "behind" ? sync() : askForPassphrase()));
  return html`<p class=${state === "open" ? "tt-hint" : "tt-warning"}>
    ${t(host, `requests.sealed.state.${state}`)}
    <button type="button" class="tt-link" @click=${act}>${t(host, `requests.sealed.act.${state}`)}</button>
  </p>`;
}

/**
 * Nothing here is kept as a draft, since that would store the passphrase.
 * @param {HTMLElement} element
 * @param {() => void} close
 */
function mount(element, close) {
  /** @type {Purpose} */
  let purpose = PURPOSES[sealState()];
  let salt = currentSalt();
  let [working, overtaken] = [false, false];

  /** Another GM, or another tab, may set or give a passphrase while this is open. */
  function follow() {
    if (working) return;
    if (sealState() === "open" && purpose !== "change" && purpose !== "earlier") return close();
    if (salt === currentSalt()) return;
    [salt, purpose, overtaken] = [currentSalt(), PURPOSES[sealState()], true];
    view.draw();
  }

  /** @param {number} done */
  const showProgress = (done) =>
    element.querySelector("progress")?.setAttribute("value", `${done}`);
  const isNew = () => purpose !== "unlock" && purpose !== "earlier";

  /** @param {string[]} typed */
  async function carryOut([passphrase, again]) {
    if (isNew() && [...passphrase.trim()].length < SHORTEST) {
      throw problem("requests.sealed.short", { count: SHORTEST });
    }
    if (isNew() && passphrase !== again) throw problem("requests.sealed.differ");
    [working, overtaken] = [true, false];
    view.draw();
    try {
      if (isNew()) await setPassphrase(passphrase, showProgress, salt);
      else await unlock(passphrase, showProgress);
      if (sealState() !== "open") throw problem("requests.sealed.overtaken");
    } catch (error) {
      working = false;
      follow();
      overtaken &&= Object(error).notice?.code !== "requests.sealed.overtaken"; // said once
      throw error;
    }
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const typed = [...element.querySelectorAll("input")].map((input) => input.value);
    view.submit(() => carryOut(typed), close);
  }

  /** @param {"passphrase" | "again"} name */
  const field = (name) => html`<label class="tt-field">
    <span>${t(host, `requests.sealed.${name}`)}</span>
    <input type="password" autocomplete=${isNew() ? "new-password" : "current-password"} />
  </label>`;

  /** @param {Purpose} next */
  function wayTo(next) {
    function go() {
      purpose = next;
      view.act(() => {});
    }
    return html`<button type="button" class="tt-link" ?disabled=${working} @click=${go}>
      ${t(host, `requests.sealed.way.${next}`)}</button>`;
  }

  const form = () => html`<form class="tt-stack" @submit=${submit}>
    ${overtaken ? html`<p class="tt-warning" role="alert">${t(host, "requests.sealed.overtaken")}</p>` : nothing}
    <p>${t(host, `requests.sealed.about.${purpose}`)}</p>
    ${field("passphrase")} ${isNew() ? field("again") : nothing}
    ${isNew() ? html`<p class="tt-hint">${t(host, "requests.sealed.advice", { count: SHORTEST })}</p>` : nothing}
    ${working ? html`<progress max="1" aria-label=${t(host, "requests.sealed.working")}></progress>` : nothing}
    <div class="tt-buttons">
      <button type="submit" class="tt-primary" ?disabled=${working}>
        ${t(host, isNew() ? "requests.sealed.set" : "requests.sealed.unlock")}</button>
      <button type="button" @click=${close}>${t(host, "requests.sealed.later")}</button>
      ${purpose === "unlock" ? wayTo("forgot") : nothing}
      ${purpose === "change" && hasForgottenBoxes() ? wayTo("earlier") : nothing}
    </div>
  </form>`;

  /** @type {ReturnType<typeof mountView>} */
  const view = mountView(element, host, {
    load: async () => null,
    template: () => keyed(purpose, form()),
  });
  const stop = sealChanges.subscribe(follow);
  return () => {
    stop();
    view.unmount();
    closings.tell();
  };
}
