/** Actor sheets of both generations, journals and the settings window. */

import { ApplicationV2, frame } from "./applications.js";
import { Document, register } from "./document.js";
import { enrichHTML } from "./enrichment.js";
import { Hooks } from "./hooks.js";
import { onlyKeys, strictClass } from "./strict.js";
import { system } from "./systems.js";
import { button, element } from "./utils.js";

function actorBody(actor) {
  const skills = Object.keys((system.rollSkill && actor.system.skills) || {}).map((key) =>
    button(key, () => actor.rollSkill(key, { token: actor.token }), { dataset: { skill: key } }),
  );
  const buffs = actor.items
    .filter((item) => item.type === "buff")
    .map((item) => {
      const onchange = ({ target }) => item.update({ "system.active": target.checked });
      const box = element("input", { type: "checkbox", checked: item.system.active, onchange });
      return element("label", {}, box, item.name);
    });
  return [
    element("p", {}, `${system.title} would draw its sheet here.`),
    element("div", { className: "standin-row" }, ...skills, ...buffs),
  ];
}

/** An AppV1 sheet, which is always light. */
export class ActorSheet {
  #frame = null;

  constructor({ document: actor }) {
    Object.assign(this, { actor, document: actor, object: actor });
  }
  render() {
    const buttons = [];
    Hooks.callAll("getActorSheetHeaderButtons", this, buttons);
    const controls = buttons.map((entry) => {
      onlyKeys("header button", entry, ["label", "class", "icon", "onclick", "tooltip"]);
      return button(game.i18n.localize(entry.label), entry.onclick, { className: entry.class });
    });
    this.close();
    this.#frame = frame({
      id: `ActorSheet-${this.actor.uuid.replaceAll(".", "-")}`,
      classes: ["app", "window-app", "sheet", "actor", "themed", "theme-light"],
      title: this.actor.name,
      controls,
      close: () => this.close(),
      position: { width: 460 },
    });
    this.#frame.querySelector(".window-content").append(...actorBody(this.actor));
    document.body.append(this.#frame);
    return this;
  }
  async close() {
    this.#frame?.remove();
  }
}
strictClass(ActorSheet);

class Panel extends ApplicationV2 {
  static DEFAULT_OPTIONS = { position: { width: 520 } };

  _replaceHTML(children, content) {
    content.replaceChildren(...children);
  }
}

class DocumentSheetV2 extends Panel {
  static DEFAULT_OPTIONS = { classes: ["sheet"] };

  get document() {
    return this.options.document;
  }
  get title() {
    return this.document.name;
  }
}

export class ActorSheetV2 extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { classes: ["actor"] };

  get actor() {
    return this.document;
  }
  async _renderHTML() {
    return actorBody(this.actor);
  }
}

class JournalEntrySheet extends DocumentSheetV2 {
  static DEFAULT_OPTIONS = { classes: ["journal-entry"] };

  _renderHTML() {
    const draw = async (page) => {
      const options = { secrets: page.isOwner, relativeTo: page };
      return element("article", { innerHTML: await enrichHTML(page.text.content, options) });
    };
    return Promise.all(this.document.pages.map(draw));
  }
}

class JournalEntry extends Document {
  get sheet() {
    return new JournalEntrySheet({ document: this });
  }
}
register("JournalEntry", JournalEntry);
register("JournalEntryPage", class JournalEntryPage extends Document {});

function settingControl({ namespace, key, type, choices }) {
  const value = game.settings.get(namespace, key);
  const options = Object.entries(choices ?? {}).map(
    ([choice, label]) => new Option(game.i18n.localize(label), choice),
  );
  const control = choices ? element("select", {}, ...options) : element("input");
  if (type === Boolean) control.type = "checkbox";
  const property = type === Boolean ? "checked" : "value";
  control[property] = value;
  control.onchange = () => game.settings.set(namespace, key, type(control[property]));
  return control;
}

function formGroup({ name, hint = "" }, control) {
  const { localize } = game.i18n;
  const caption = control.matches("button") ? "div" : "label";
  const label = element(caption, {}, element("strong", {}, localize(name)), control);
  return element("div", { className: "form-group" }, label, element("p", {}, localize(hint)));
}

export class SettingsConfig extends Panel {
  static DEFAULT_OPTIONS = { id: "settings-config", window: { title: "Game Settings" } };

  async _renderHTML() {
    const open = (menu) => () => new menu.type().render({ force: true });
    const menus = [...game.settings.menus.values()]
      .filter((menu) => !menu.restricted || game.user.isGM)
      .map((menu) => formGroup(menu, button(game.i18n.localize(menu.label), open(menu))));
    const fields = [...game.settings.settings.values()]
      .filter((setting) => setting.config && (setting.scope !== "world" || game.user.isGM))
      .map((setting) => formGroup(setting, settingControl(setting)));
    return [...menus, ...fields];
  }
}
