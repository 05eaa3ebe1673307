import { html, nothing } from "lit-html";
import { AsyncDirective, directive } from "lit-html/async-directive.js";

/** Foundry builds a card anew at each change, which would close what the user had opened. */
const unfolded = new Set();

/** A fold of a live card. Its body is built when it opens, so that a crowd draws quickly. */
class Fold extends AsyncDirective {
  /**
   * @override
   * @param {string} key
   * @param {unknown} summary
   * @param {() => unknown} body
   * @returns {unknown}
   */
  render(key, summary, body) {
    /** @param {ToggleEvent} event */
    const toggled = (event) => {
      if (event.newState === "open") unfolded.add(key);
      else unfolded.delete(key);
      if (this.isConnected) this.setValue(this.render(key, summary, body));
    };
    const open = unfolded.has(key);
    return html`<details ?open=${open} @toggle=${toggled}>
      <summary>${summary}</summary>${open ? body() : nothing}</details>`;
  }
}

export const fold = directive(Fold);
