// Every record, in memory and in step with the database and with other tabs.
/** @import { Data, Engine, Notice } from "../ui/host.js" */
/** @import { Texts } from "./database.js" */
import { readAll, readKeys, writeIf } from "./database.js";
import { newId } from "./random.js";

/**
 * Works out changes from the records that it reads; `null` removes a record, and a string is a
 * record's finished text. It is run again if another tab has changed any of them meanwhile.
 * @typedef {Record<string, Data | string | null | undefined>} Changes
 * @typedef {(read: (key: string) => any) => Changes | Promise<Changes>} Change
 */

/** Cards are many, so each is read only when it is shown. @param {string} key */
const isCard = (key) => key.startsWith("card:");

export class Store {
  /** Everything, readable or not. @type {Map<string, string>} */
  texts = new Map();
  /** Records that cannot be read, and why. They are never written to. @type {Map<string, Notice>} */
  kept = new Map();
  /** Why the latest write failed, while anything is unsaved. @type {unknown} */
  failure;
  /** What the database last held for each record that could not be saved. @type {Texts} */
  #unsaved = new Map();
  /** @type {Map<string, Data>} */
  #values = new Map();
  /** @type {Set<(keys: string[]) => void>} */
  #listeners = new Set();
  #channel = new BroadcastChannel("take-ten-page");
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** Load the texts. Nothing can be got or changed until `open` has had them read. */
  async load() {
    // Changes that arrive before the store is open wait in the queue behind it.
    const opened = Promise.withResolvers();
    this.#queue = opened.promise;
    this.#channel.onmessage = ({ data }) =>
      this.#inTurn(async () => {
        const texts = await readKeys(
          data.filter((/** @type {string} */ key) => !this.#unsaved.has(key)),
        );
        this.#adopt(texts, await this.#vet(texts));
      });
    /** @type {Texts} */
    let texts = new Map();
    try {
      texts = await readAll();
    } catch (error) {
      this.failure = error;
    }
    this.#adopt(texts, {});
    return async () => {
      this.#adopt(texts, await this.#vet(texts));
      opened.resolve(undefined);
    };
  }

  get hasUnsaved() {
    return this.#unsaved.size > 0;
  }

  /** @param {string} key @returns {any} */
  get(key) {
    const text = this.text(key);
    return text && isCard(key) ? JSON.parse(text) : this.#values.get(this.#slot(key));
  }

  /** @param {string} key */
  text(key) {
    return this.texts.get(this.#slot(key));
  }

  /** The keys of the readable records of one kind, oldest first. @param {string} kind */
  keys(kind) {
    const stored = [...this.texts.keys()].filter((key) => key.startsWith(`${kind}:`));
    const readable = stored.filter((key) => !this.kept.has(key));
    return [...new Set(readable.map((key) => key.replace(/~+$/, "")))].sort();
  }

  /** @param {(keys: string[]) => void} listener Told which records changed. */
  subscribe(listener) {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  /**
   * Make a change, all of it or none. If the database refuses it, it is held in memory, and
   * `failure` says why.
   * @param {Change} change
   */
  change(change) {
    return this.#inTurn(async () => {
      while (!(await this.#attempt(change)));
    });
  }

  /** Try again to write what is unsaved. */
  retry() {
    return this.change(() => ({}));
  }

  /** @param {Change} change */
  async #attempt(change) {
    /** @type {Texts} */
    const expected = new Map();
    const watch = (/** @type {string} */ key) => expected.set(this.#slot(key), this.text(key));
    const changes = await change((key) => watch(key) && this.get(key));
    /** @type {Texts} */
    const texts = new Map();
    for (const [key, value] of Object.entries(changes)) {
      const text = typeof value === "string" ? value : value && JSON.stringify(value);
      watch(key);
      texts.set(this.#slot(key), text ?? undefined);
    }
    const vetted = await this.#vet(texts);
    for (const [key, value] of Object.entries(changes)) {
      const notice = vetted[this.#slot(key)]?.problem;
      if (notice && typeof value !== "string") throw { notice };
    }
    const others = await this.#write(texts, expected);
    if (!others.size) this.#adopt(texts, vetted);
    else await this.#giveWay(others);
    return !others.size;
  }

  /** @param {Texts} texts @param {Texts} expected */
  async #write(texts, expected) {
    const held = [...this.#unsaved.keys()].map(
      (key) => /** @type {const} */ ([key, this.texts.get(key)]),
    );
    const all = new Map([...held, ...texts]);
    try {
      const others = await writeIf(all, new Map([...expected, ...this.#unsaved]));
      if (others.size) return others;
      this.#unsaved.clear();
      this.failure = undefined;
      this.#channel.postMessage([...all.keys()]);
    } catch (error) {
      this.failure = error;
      for (const key of texts.keys()) {
        if (!this.#unsaved.has(key)) this.#unsaved.set(key, expected.get(key));
      }
    }
    return new Map();
  }

  /**
   * Take in what another tab wrote. Where this tab holds an unsaved change to the same record,
   * that stands, and the other is set aside so that neither is lost.
   * @param {Texts} others
   */
  async #giveWay(others) {
    for (const [key, text] of [...others].filter(([key]) => this.#unsaved.has(key))) {
      const aside = `aside:${newId()}:${key}`;
      this.#unsaved.set(key, text).set(aside, undefined);
      others.set(aside, text).delete(key);
    }
    this.#adopt(others, await this.#vet(others));
  }

  /** @param {Texts} texts @returns {Promise<Record<string, Data>>} */
  async #vet(texts) {
    const wanted = [...texts].filter(([key, text]) => text !== undefined && !isCard(key));
    if (!wanted.length) return {};
    return this.#engine.call("offline.vet", { records: Object.fromEntries(wanted) });
  }

  /** @param {Texts} texts @param {Record<string, Data>} vetted */
  #adopt(texts, vetted) {
    for (const [key, text] of texts) {
      for (const map of [this.texts, this.kept, this.#values]) map.delete(key);
      if (text !== undefined) this.texts.set(key, text);
      if (vetted[key]?.problem) this.kept.set(key, vetted[key].problem);
      else if (vetted[key]) this.#values.set(key, vetted[key].value);
    }
    const keys = [...texts.keys()].map((key) => key.replace(/~+$/, ""));
    for (const listener of [...this.#listeners]) listener(keys);
  }

  /** Where a record lives: beside an unreadable one, never in its place. @param {string} key @returns {string} */
  #slot(key) {
    return this.kept.has(key) ? this.#slot(`${key}~`) : key;
  }

  /** @param {() => Promise<void>} job */
  #inTurn(job) {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }
}
