/** @import { Unmount } from "../ui/host.js" */
import { AsyncDirective, directive } from "lit-html/async-directive.js";

/** @typedef {(element: HTMLElement) => Unmount} Mount */

class Mounted extends AsyncDirective {
  #element = document.createElement("div");
  /** @type {string | undefined} */
  #id;
  /** @type {Unmount | undefined} */
  #unmount;

  /** @param {string} id @param {Mount} mount */
  render(id, mount) {
    if (id !== this.#id) {
      this.#unmount?.();
      this.#id = id;
      this.#unmount = mount(this.#element);
    }
    return this.#element;
  }

  disconnected() {
    this.#unmount?.();
    this.#id = this.#unmount = undefined;
  }
}

/** A view inside a template. It is mounted again only when `id` changes. */
export const mounted = directive(Mounted);
