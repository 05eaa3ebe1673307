/** The board: tokens to select (Shift adds) and to target (right click). */

import { Hooks } from "./hooks.js";
import { strict, strictClass } from "./strict.js";
import { targets } from "./users.js";
import { button } from "./utils.js";

const placed = new Map();

class Token {
  constructor(tokenDocument) {
    Object.assign(this, { document: tokenDocument, id: tokenDocument.id, controlled: false });
  }
  get name() {
    return this.document.name;
  }
  get actor() {
    return this.document.actor;
  }
  get isOwner() {
    return this.document.isOwner;
  }
  control({ releaseOthers = true } = {}) {
    if (releaseOthers) canvas.tokens.releaseAll();
    if (this.isOwner) this.#setControlled(true);
    return this.controlled;
  }
  release() {
    this.#setControlled(false);
  }
  setTarget(targeted = true) {
    if (targeted) targets.add(this);
    else targets.delete(this);
    drawBoard();
    Hooks.callAll("targetToken", game.user, this, targeted);
  }
  #setControlled(controlled) {
    this.controlled = controlled;
    drawBoard();
    Hooks.callAll("controlToken", this, controlled);
  }
}
strictClass(Token);

const tokens = strict("canvas.tokens", {
  get placeables() {
    return canvas.scene.tokens.map((each) => tokens.get(each.id));
  },
  get controlled() {
    return tokens.placeables.filter((token) => token.controlled);
  },
  get(id) {
    const tokenDocument = canvas.scene.tokens.get(id);
    if (!tokenDocument) return undefined;
    if (!placed.has(id)) placed.set(id, new Token(tokenDocument));
    return placed.get(id);
  },
  releaseAll() {
    for (const token of tokens.controlled) token.release();
  },
});

/** With the canvas switched off there is no scene and there are no layers. */
export const canvas = strict("canvas", { ready: false, scene: null, tokens: undefined });

export function drawBoard() {
  if (!canvas.ready) return;
  const drawToken = (token) =>
    button(token.name, (event) => token.control({ releaseOthers: !event.shiftKey }), {
      className: targets.has(token) ? "token targeted" : "token",
      ariaPressed: String(token.controlled),
      oncontextmenu(event) {
        event.preventDefault();
        token.setTarget(!targets.has(token));
      },
    });
  const seen = tokens.placeables.filter((token) => game.user.isGM || !token.document.hidden);
  document.querySelector("#board").replaceChildren(...seen.map(drawToken));
}

export function startCanvas() {
  if (game.settings.get("core", "noCanvas") || !game.scenes.active) return;
  Object.assign(canvas, { ready: true, scene: game.scenes.active, tokens });
  Hooks.callAll("canvasReady", canvas);
}
