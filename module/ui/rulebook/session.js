// What the editor is doing, and every action that it can take. Python proposes each change; it is
// stored at once unless it is an import or touches a character, which the GM reviews first.
/**
 * @import {
 *   Calls, Character, EditBasisInput, EditorForms, EntryPlace, EntryPlaceInput, FormField,
 *   MissingSkill, OverviewRow, RulebookOverview, RulebookProposal
 * } from "../../engine/bridge.js"
 */
/** @import { Book, Host } from "../host.js" */
/** @import { View } from "../view.js" */
/** @import { ControlState } from "./fields.js" */
/** @import { Listing } from "./paging.js" */
import { EngineError } from "../../engine/engine.js";

/**
 * @typedef {object} Store
 * @property {(book: Book) => Promise<unknown>} save Rejects if it was not stored.
 * @property {() => Promise<Character[]>} characters Everybody who plays under the rulebook.
 */

/** @typedef {EntryPlace["list"] | "rules" | "files"} Tab */
/** @typedef {Record<string, unknown>} FormValues By name, of fields that Python describes. */

/**
 * What a tab remembers besides its search.
 * @typedef {object} TabOptions
 * @property {boolean} [changed] List only what differs from the shipped game.
 * @property {boolean} [rulings] List only the settings that are rulings.
 * @property {number} [resets] How often a setting was put back.
 * @property {FormValues} [pending] A setting's value that is not stored.
 * @property {{of: string, text: string}} [fault] Why it is not.
 * @property {string} [pasted] A spreadsheet's text.
 * @property {boolean} [replacing] Whether a spreadsheet takes the place of a whole list.
 */

/**
 * The names of the editor's calls that give this result.
 * @template Result
 * @typedef {{[Name in keyof Calls]: Calls[Name] extends {args: {basis: unknown}, result: Result}
 *   ? Name : never}[keyof Calls]} CallFor
 */

/**
 * One of those calls, with its arguments but for the basis.
 * @template Result
 * @typedef {{[Name in CallFor<Result>]: {call: Name, args: Omit<Calls[Name]["args"], "basis">}
 *   }[CallFor<Result>]} Asking
 */

/**
 * An entry in its form.
 * @typedef {object} Opened
 * @property {EntryPlaceInput} place
 * @property {FormValues} value Changed in place as the GM types.
 * @property {string} saved `value` as JSON, when it was opened.
 * @property {FormValues | null} shipped
 * @property {OverviewRow[]} uses
 * @property {Listing} usesListing
 * @property {Record<string, ControlState>} controls What each control remembers, by path.
 * @property {string} [error]
 */

/**
 * @typedef {object} Handling
 * @property {"always" | "losses" | "effects" | "never"} review When the GM sees it first.
 * @property {(proposal: RulebookProposal) => unknown} [stored]
 * @property {boolean} [undoing]
 */

/** @typedef {Asking<RulebookProposal> & Handling} Change */

/**
 * @typedef {object} Review
 * @property {Change} change
 * @property {Record<string, string>} moves
 * @property {Book} from
 * @property {RulebookProposal} [proposal]
 * @property {unknown} [error]
 * @property {boolean} [overtaken]
 * @property {boolean} [showUnheld]
 */

/** @type {(one: Book | undefined, other: Book) => boolean} */
const same = (one, other) => one?.game === other.game && one.house === other.house;

/** @type {EditorForms} */
const NO_FORMS = { entries: {}, settings: {}, time_units: {}, new_row: "", largest_file: 0 };

export class Session {
  /** @type {Tab} */ tab = "skills";
  forms = NO_FORMS;
  /** @type {RulebookOverview | undefined} Absent if the stored rules cannot be read. */ overview;
  /** @type {unknown} */ unreadable;
  /** @type {MissingSkill[]} */ stranded = [];
  /** @type {Opened | undefined} */ opened;
  /** @type {Review | undefined} */ review;
  /** @type {(() => unknown) | undefined} What waits on a word about unsaved typing. */ leaving;
  /** @type {{[tab in Tab]?: Listing & TabOptions}} */ pages = {};
  status = "";
  /** @type {Book[]} */ #earlier = [];
  /** @type {Book | undefined} */ #lastStored;
  /** @type {Book | undefined} */ #loaded;

  /**
   * @param {HTMLElement} element
   * @param {Host} host
   * @param {Store} store
   * @param {(session: Session) => View} mount
   */
  constructor(element, host, store, mount) {
    this.element = element;
    this.host = host;
    this.store = store;
    this.view = mount(this);
  }

  get canUndo() {
    return this.#earlier.length > 0 && same(this.#lastStored, this.host.book());
  }

  get dirty() {
    return !!this.opened && JSON.stringify(this.opened.value) !== this.opened.saved;
  }

  /**
   * Call Python, by default about the stored rulebook.
   * @template {CallFor<unknown>} Name
   * @param {Name} name
   * @param {Omit<Calls[Name]["args"], "basis">} args
   * @param {Partial<EditBasisInput>} [basis]
   */
  ask(name, args, basis = {}) {
    const whole = { basis: { book: this.host.book(), ...basis }, ...args };
    return this.host.engine.call(name, /** @type {Calls[Name]["args"]} */ (whole));
  }

  async load() {
    const book = { ...this.host.book() };
    if (same(this.#loaded, book)) return; // the host also tells of its clock
    if (this.forms === NO_FORMS) this.forms = await this.host.engine.call("rulebook.forms", {});
    try {
      [this.overview, this.unreadable] = [await this.ask("rulebook.overview", {}), undefined];
    } catch (error) {
      if (this.host.engine.state !== "ready") throw error;
      [this.overview, this.unreadable, this.opened] = [undefined, error, undefined];
    }
    this.#loaded = book;
    await this.#refreshOpened();
    if (this.overview) this.#findStranded();
  }

  /**
   * Change what the pages remember, and draw.
   * @template {object} Target
   * @param {Target} target
   * @param {Partial<Target>} changes
   */
  update(target, changes) {
    Object.assign(target, changes);
    this.view.draw();
  }

  /** @param {Tab} name */
  page(name) {
    this.pages[name] ??= {};
    return this.pages[name];
  }

  /** @param {string} selector */
  focus(selector) {
    this.view.draw();
    /** @type {HTMLElement | null} */ (this.element.querySelector(selector))?.focus();
  }

  /**
   * Go somewhere else, asking first if that would lose what was typed.
   * @param {() => unknown} action
   */
  leave(action) {
    this.view.act(() => {
      this.status = "";
      this.leaving = this.dirty ? action : undefined;
      return this.leaving ? this.focus(".tt-rb-unsaved button") : action();
    });
  }

  /** @param {EntryPlaceInput} place */
  async open(place) {
    this.opened = await this.#fetch(place);
    this.focus(place.id ? ".tt-rb-entry h3" : ".tt-rb-entry :is(input, select)");
  }

  /**
   * Propose a change, then store it or put it up for review.
   * @param {Change} change
   */
  async propose(change) {
    /** @type {Review} */
    const review = { change, moves: {}, from: this.host.book() };
    await this.work(review);
    if (review.error && change.review !== "always") throw review.error;
    const effects = review.proposal?.effects ?? [];
    const needsReview = {
      always: true,
      never: false,
      effects: effects.length > 0,
      losses: effects.some((effect) => effect.kind !== "moved"),
    };
    if (!needsReview[change.review]) return this.apply(review);
    this.review = review;
    this.focus(".tt-rb-review h3");
  }

  /**
   * Work out a change afresh, keeping any fault with it.
   * @param {Review} review
   */
  async work(review) {
    const { change, moves } = review;
    this.status = "rulebook.working";
    this.view.draw();
    try {
      const characters = change.review === "never" ? [] : await this.store.characters();
      review.from = { ...this.host.book() };
      const book = this.unreadable ? { ...review.from, house: "" } : review.from;
      review.proposal = await this.ask(change.call, change.args, { book, characters, moves });
      review.error = undefined;
    } catch (error) {
      review.error = error;
    }
    this.status = "";
  }

  /** @param {Review} review */
  async apply(review) {
    const { change, proposal, from } = review;
    if (!proposal || review.error) return;
    if (!same(from, this.host.book())) {
      this.review = Object.assign(review, { overtaken: true });
      return this.work(review);
    }
    if (!same(from, proposal.book)) {
      const earlier = this.canUndo ? this.#earlier : [];
      await this.store.save(proposal.book);
      this.#earlier = change.undoing ? earlier.slice(0, -1) : [...earlier.slice(-49), from];
      if (this.unreadable) this.#earlier = []; // Python could not go back to it
      this.#lastStored = proposal.book;
    }
    this.review = this.leaving = undefined;
    await this.view.reload();
    await change.stored?.(proposal);
    this.status = change.undoing ? "rulebook.undone" : "rulebook.saved";
    this.keepFocus();
  }

  /** Keep the keyboard in the editor when the control that had it is gone. */
  keepFocus() {
    this.view.draw();
    const { activeElement, body } = this.element.ownerDocument;
    if (activeElement === body || activeElement?.matches(":disabled")) this.focus(".tt-rb h2");
  }

  undo() {
    const book = this.#earlier.at(-1);
    if (!book || !this.canUndo) return;
    const args = { text: book.house, game: book.game };
    return this.propose({ call: "rulebook.import-toml", args, review: "losses", undoing: true });
  }

  /**
   * @param {EntryPlaceInput} place
   * @returns {Promise<Opened>}
   */
  async #fetch(place) {
    const { value, shipped, uses } = place.id
      ? await this.ask("rulebook.entry", { place })
      : { value: blank(this.forms.entries[place.list] ?? []), shipped: null, uses: [] };
    return {
      place,
      value,
      shipped,
      uses,
      saved: JSON.stringify(value),
      controls: {},
      usesListing: {},
    };
  }

  /** Show what is stored now, but never over something that is being typed. */
  async #refreshOpened() {
    const opened = this.opened;
    if (!opened?.place.id) return;
    const fresh = await this.#fetch(opened.place).catch(() => undefined); // it may be gone
    if (this.opened !== opened) return;
    if (this.dirty || fresh?.saved === opened.saved) opened.uses = fresh?.uses ?? [];
    else this.opened = fresh;
  }

  /** Reading every character can be slow, so the editor does not wait for it. */
  async #findStranded() {
    try {
      const characters = await this.store.characters();
      this.stranded = await this.ask("rulebook.stranded", {}, { characters });
      this.view.draw();
    } catch (error) {
      this.view.act(() => Promise.reject(error));
    }
  }
}

/**
 * A new entry or row, with each field at its default.
 * @param {FormField[]} fields
 * @returns {FormValues}
 */
export function blank(fields) {
  const given = fields.filter((field) => field.default !== null);
  return Object.fromEntries(given.map((field) => [field.name, structuredClone(field.default)]));
}

/**
 * What Python says of a fault, such as its `field` and `cause`. Empty for any other error.
 * @param {unknown} error
 */
export function faultDetails(error) {
  return error instanceof EngineError ? error.notice.values : {};
}
