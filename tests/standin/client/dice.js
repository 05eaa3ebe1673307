/** Rolls of sums such as "1d20 + 3". */

import { DialogV2 } from "./applications.js";
import { onlyKeys, standin, strict, strictClass, violation } from "./strict.js";

class RollTerm {
  constructor({ options = {}, evaluated = false } = {}) {
    this.options = options;
    this._evaluated = evaluated;
  }
  toJSON() {
    const { _evaluated, ...fields } = this;
    return { class: this.constructor.name, evaluated: _evaluated, ...fields };
  }
}
strictClass(RollTerm);

class Die extends RollTerm {
  constructor({ number = 1, faces = 6, results = [], method, ...rest } = {}) {
    super({ evaluated: results.length > 0, ...rest });
    Object.assign(this, { number, faces, results, method, modifiers: [] });
  }
  get formula() {
    return `${this.number}d${this.faces}`;
  }
  get total() {
    return this.results.reduce((sum, { result }) => sum + result, 0);
  }
  randomFace() {
    return standin.dice.shift() ?? 1 + Math.floor(Math.random() * this.faces);
  }
  async _roll(interactive) {
    const method = game.settings.get("core", "diceConfiguration")[`d${this.faces}`];
    if (interactive && method === "manual" && game.user.hasPermission("MANUAL_ROLLS")) {
      this.method = method;
    }
    while (this.results.length < this.number) {
      const typed = this.method === "manual" && (await askForFace(this.faces));
      const result = typed || this.randomFace();
      standin.rolled.push(result);
      this.results.push({ result, active: true });
    }
  }
}

class NumericTerm extends RollTerm {
  constructor({ number, ...rest }) {
    super(rest);
    this.number = number;
  }
  get formula() {
    return String(this.number);
  }
  get total() {
    return this.number;
  }
}

class OperatorTerm extends RollTerm {
  constructor({ operator, ...rest }) {
    super({ ...rest, evaluated: true });
    this.operator = operator;
  }
  get formula() {
    return ` ${this.operator} `;
  }
}

export const terms = strict("foundry.dice.terms", { Die, NumericTerm, OperatorTerm });

/** A blank or a dismissed prompt leaves the die to chance, though its method stays "manual". */
async function askForFace(faces) {
  const typed = await DialogV2.input({
    window: { title: "Roll Resolution" },
    content: `<label>d${faces} <input name="face" type="number" min="1" max="${faces}"></label>`,
    ok: { label: "Submit Rolls" },
  });
  return Number(typed?.face);
}

function parse(formula) {
  return formula.split(/\s*([+-])\s*/).map((text) => {
    const die = text.match(/^(\d*)d(\d+)$/);
    if (die) return new Die({ number: Number(die[1] || 1), faces: Number(die[2]) });
    if (/^\d+$/.test(text)) return new NumericTerm({ number: Number(text) });
    if (/^[+-]$/.test(text)) return new OperatorTerm({ operator: text });
    return violation(`the formula "${formula}" is not modelled`);
  });
}

export class Roll {
  constructor(formula, data = {}, options = {}) {
    Object.assign(this, { terms: parse(formula.trim()), data, options, _evaluated: false });
  }
  get formula() {
    return this.terms.map((term) => term.formula).join("");
  }
  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }
  get total() {
    if (!this._evaluated) return undefined;
    const signed = (term, at) => (this.terms[at - 1]?.operator === "-" ? -term.total : term.total);
    return this.terms.reduce((sum, term, at) => (at % 2 ? sum : sum + signed(term, at)), 0);
  }
  async evaluate(options = {}) {
    onlyKeys("Roll#evaluate", options, ["allowInteractive"]);
    if (this._evaluated)
      throw new Error("The Roll has already been evaluated and is now immutable");
    for (const die of this.dice) await die._roll(options.allowInteractive ?? true);
    for (const each of [this, ...this.terms]) each._evaluated = true;
    return this;
  }
  toJSON() {
    const { options, formula, total, _evaluated: evaluated } = this;
    const termData = this.terms.map((term) => term.toJSON());
    return { class: "Roll", options, dice: [], formula, terms: termData, total, evaluated };
  }
  static fromTerms(given, options = {}) {
    const states = new Set(given.filter((_, at) => at % 2 === 0).map((term) => term._evaluated));
    if (states.size > 1) throw new Error("Terms must be all evaluated, or none evaluated");
    return Object.assign(new Roll("0", {}, options), {
      terms: given,
      _evaluated: states.has(true),
    });
  }
  static fromData(data) {
    const restored = data.terms.map((term) => new terms[term.class](term));
    return Roll.fromTerms(restored, data.options);
  }
  static fromJSON(text) {
    return Roll.fromData(JSON.parse(text));
  }
}
strictClass(Roll);
