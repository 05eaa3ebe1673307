// Asking the GM of a new world which game it plays.
import { html, nothing, render } from "lit-html";
import { dropSecondClicks } from "../shared/gestures.js";
import { mountView } from "../ui/view.js";
import { t } from "../ui/wording.js";
import { host } from "./host.js";
import { openSelfCheck } from "./self-check/index.js";
import { book, chosenGame, GAMES, saveBook, systemProfile } from "./settings.js";

/** @param {HTMLElement} element @param {() => void} close */
function mountWelcome(element, close) {
  /** @param {string} id */
  function choose(id) {
    view.submit(() => saveBook(book(id)), close);
  }
  /** @param {string} id @param {string} suggested */
  const option = (id, suggested) =>
    html`<button type="button" class="tt-game" @click=${() => choose(id)}>
      <span><b>${t(host, `foundry.games.${id}.name`)}</b>
        ${id === suggested ? html`<span class="tt-badge">${t(host, "foundry.welcome.suggested")}</span>` : nothing}
      </span>
      <small class="tt-muted">${t(host, `foundry.games.${id}.about`)}</small>
    </button>`;
  const view = mountView(element, host, {
    load: systemProfile,
    template: (profile) =>
      html`<div class="tt-stack">
        <p>${t(host, "foundry.welcome.question")}</p>
        ${GAMES.map((id) => option(id, profile.game))}
        <p class="tt-hint">${t(host, "foundry.welcome.next")}</p>
      </div>`,
  });
  // Outside the view, which shows nothing of its own until the engine is up.
  const offer = element.appendChild(element.ownerDocument.createElement("div"));
  offer.className = "tt-self-check-offer";
  dropSecondClicks(offer);
  render(
    html`<span class="tt-hint">${t(host, "foundry.welcome.self-check")}</span>
      <button type="button" @click=${openSelfCheck}>${t(host, "self-check.menu")}</button>`,
    offer,
  );
  return () => {
    view.unmount();
    offer.remove();
  };
}

export function askForGame() {
  if (!game.user.isGM || chosenGame()) return;
  const title = t(host, "foundry.welcome.title");
  host.openWindow({ id: "welcome", title, width: 440, mount: mountWelcome });
}
