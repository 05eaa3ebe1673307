/** ApplicationV2 windows and DialogV2. */

import { Hooks } from "./hooks.js";
import { holds } from "./menus.js";
import { onlyKeys, strictClass, v14, violation } from "./strict.js";
import { button, element, isPlain } from "./utils.js";

export const instances = new Map();
/** The documents of detached windows, by id. */
const detached = new Map();
let serial = 0;
let topmost = 100;

/** Options merge down the class chain, and arrays such as `classes` add up. */
function mergeOptions(target, source) {
  for (const [key, value] of Object.entries(source)) {
    if (Array.isArray(value)) target[key] = [...(target[key] ?? []), ...value];
    else target[key] = isPlain(value) ? mergeOptions(target[key] ?? {}, value) : value;
  }
  return target;
}

/** A draggable frame, shared by both generations of window. */
export function frame({ tag = "div", id, classes, title, controls, close, position }) {
  const heading = element("h1", { className: "window-title" }, title);
  const closer = button("×", close, { ariaLabel: "Close Window", dataset: { action: "close" } });
  const header = element("header", { className: "window-header" }, heading, ...controls, closer);
  const content = element("section", { className: "window-content" });
  const made = element(tag, { id, className: classes.join(" ") }, header, content);
  const offset = 24 * document.querySelectorAll(".window-header").length;
  const width = typeof position.width === "number" ? position.width : 400;
  const left = Math.max(0, (innerWidth - 320 - width) / 2) + offset;
  place(made, { top: 24 + offset, left, ...position });
  made.style.zIndex = ++topmost;
  made.addEventListener("pointerdown", () => {
    made.style.zIndex = ++topmost;
  });
  heading.onpointerdown = ({ pointerId }) => heading.setPointerCapture(pointerId);
  heading.onpointermove = ({ pointerId, movementX, movementY }) => {
    if (!heading.hasPointerCapture(pointerId)) return;
    place(made, { left: made.offsetLeft + movementX, top: made.offsetTop + movementY });
  };
  return made;
}

function place(target, position) {
  onlyKeys("position", position, ["top", "left", "width", "height"]);
  for (const [side, size] of Object.entries(position)) {
    target.style[side] = typeof size === "number" ? `${size}px` : size;
  }
}

export class ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "app-{id}",
    classes: ["application"],
    tag: "div",
    window: { title: "", icon: "", controls: [], resizable: false, contentClasses: [] },
    actions: {},
    position: { width: "auto", height: "auto" },
  };

  #element = null;
  #queue = Promise.resolve();
  #id;

  constructor(options = {}) {
    this.options = {};
    for (const type of this.#chain().reverse()) {
      if (Object.hasOwn(type, "DEFAULT_OPTIONS")) mergeOptions(this.options, type.DEFAULT_OPTIONS);
    }
    Object.freeze(mergeOptions(this.options, options));
    const known = [...Object.keys(ApplicationV2.DEFAULT_OPTIONS.window), "minimizable"];
    onlyKeys("window", this.options.window, known);
    this.#id = this.options.id.replace("{id}", ++serial);
  }

  #chain() {
    const chain = [this.constructor];
    while (chain.at(-1) !== ApplicationV2) chain.push(Object.getPrototypeOf(chain.at(-1)));
    return chain;
  }
  #callHooks(prefix, ...args) {
    for (const type of this.#chain()) Hooks.callAll(prefix + type.name, this, ...args);
  }
  #inTurn(step) {
    const done = this.#queue.then(step);
    this.#queue = done.catch(() => {});
    return done;
  }

  get id() {
    return this.#id;
  }
  get title() {
    return game.i18n.localize(this.options.window.title);
  }
  get element() {
    return this.#element;
  }
  get rendered() {
    return this.#element !== null;
  }
  get window() {
    const part = (name) => this.#element?.querySelector(`.window-${name}`);
    const [windowId] = [...detached].find(([, page]) => page.contains(this.#element)) ?? [];
    return { header: part("header"), title: part("title"), content: part("content"), windowId };
  }

  render(given = {}) {
    onlyKeys("render", given, ["force", "window", "position"]);
    return this.#inTurn(async () => {
      const options = { ...given, isFirstRender: !this.rendered };
      if (options.isFirstRender && !options.force) return this;
      const context = await this._prepareContext(options);
      const result = await this._renderHTML(context, options);
      if (options.isFirstRender) this.#element = this.#frame();
      if (options.window?.title) this.window.title.textContent = options.window.title;
      this._replaceHTML(result, this.window.content, options);
      if (options.isFirstRender) {
        document.getElementById(this.id)?.remove();
        const page = detached.get(options.window?.windowId);
        if (page) place(this.#element, { left: 0 });
        (page ?? document).body.append(this.#element);
        instances.set(this.id, this);
        await this._onFirstRender(context, options);
      }
      if (options.force) this.bringToFront();
      await this._onRender(context, options);
      this.#callHooks("render", this.#element, context, options);
      return this;
    });
  }

  #frame() {
    const entries = [...this.options.window.controls];
    this.#callHooks("getHeaderControls", entries);
    const controls = entries
      .filter((entry) => holds(entry.visible))
      .map(({ label, action, onClick }) =>
        button(game.i18n.localize(label), onClick ?? null, { dataset: { action } }),
      );
    const { id, title } = this;
    const made = frame({ ...this.options, id, title, controls, close: () => this.close() });
    made.querySelector(".window-content").classList.add(...this.options.window.contentClasses);
    made.addEventListener("click", (event) => {
      const target = event.target.closest("[data-action]");
      this.options.actions[target?.dataset.action]?.call(this, event, target);
    });
    return made;
  }

  close(options = {}) {
    return this.#inTurn(async () => {
      if (!this.rendered) return this;
      await this._preClose(options);
      this.#element.remove();
      this.#element = null;
      instances.delete(this.id);
      this._onClose(options);
      this.#callHooks("close");
      return this;
    });
  }
  bringToFront() {
    this.#element.style.zIndex = ++topmost;
  }
  setPosition(position = {}) {
    place(this.#element, position);
  }

  async _prepareContext() {
    return {};
  }
  async _renderHTML() {
    violation(`${this.constructor.name} must implement _renderHTML`);
  }
  _replaceHTML() {
    violation(`${this.constructor.name} must implement _replaceHTML`);
  }
  async _onFirstRender() {}
  async _onRender() {}
  async _preClose() {}
  _onClose() {}
}
strictClass(ApplicationV2);

/** Version 14 moves a window's element into a browser window of its size, with the same styles. */
async function detachWindow() {
  const { offsetWidth: width, offsetHeight: height } = this.element;
  const { document: other } = window.open("", "", `popup,width=${width},height=${height}`);
  const styles = [...document.querySelectorAll("link[rel=stylesheet], style")];
  other.head.append(element("base", { href: document.baseURI }));
  other.head.append(...styles.map((each) => each.cloneNode(true)));
  other.body.className = `${document.body.className} detached`;
  place(this.element, { top: 0, left: 0, height: "100vh" });
  other.body.append(this.element);
  detached.set(this.id, other);
}
if (v14) Object.assign(ApplicationV2.prototype, { detachWindow });

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["dialog"], position: { width: 400 } };

  async _renderHTML() {
    const { content = "", buttons } = this.options;
    const body = element("div", { innerHTML: content.innerHTML ?? content });
    const submitters = buttons.map(({ label, action }) =>
      element("button", { dataset: { action } }, game.i18n.localize(label)),
    );
    const form = element("form", {}, body, element("footer", {}, ...submitters));
    form.onsubmit = async (event) => {
      event.preventDefault();
      const { action, callback } = buttons[submitters.indexOf(event.submitter)];
      this.options.submit((await callback?.(event, event.submitter, this)) ?? action);
      this.close();
    };
    return form;
  }
  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }
  _onClose() {
    this.options.submit(null);
  }

  static wait(config) {
    onlyKeys("DialogV2", config, "window position classes content buttons modal".split(" "));
    return new Promise((submit) => new DialogV2({ ...config, submit }).render({ force: true }));
  }
  static confirm({ yes, no, ...config }) {
    const buttons = [
      { action: "yes", label: "Yes", callback: () => true, ...yes },
      { action: "no", label: "No", callback: () => false, ...no },
    ];
    return DialogV2.wait({ ...config, buttons });
  }
  static prompt({ ok, ...config }) {
    return DialogV2.wait({ ...config, buttons: [{ action: "ok", label: "Confirm", ...ok }] });
  }
  static input({ ok, ...config }) {
    const callback = (_event, submitter) => Object.fromEntries(new FormData(submitter.form));
    return DialogV2.prompt({ ...config, ok: { callback, ...ok } });
  }
}
