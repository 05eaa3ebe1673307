// Every record, in memory and in step with the database and with other tabs.
/** @import { Discarded, HouseRules, Member, PageSettings, ReadRecord, SavedCheck } from "../engine/bridge.js" */
/** @import { Engine, Notice } from "../ui/host.js" */
/** @import { Texts } from "./database.js" */
import { newId } from "../shared/ids.js";
import { Listeners } from "../shared/listeners.js";
import { Queue } from "../shared/queue.js";
import { readAll, readKeys, writeIf } from "./database.js";

/**
 * What each kind of key holds. A card stays text, which only Python reads.
 * @typedef {{table: PageSettings, house: HouseRules, member: Member, saved: SavedCheck, bin: Discarded, card: string, binned: string}} Records
 * @typedef {<Key extends string>(key: Key) => RecordAt<Key> | undefined} Read
 */
/**
 * @template {string} Key
 * @typedef {Key extends "table" ? PageSettings : Key extends `${infer Kind extends keyof Records}:${string}` ? Records[Kind] : unknown} RecordAt
 */

/**
 * Works out changes from the records that it reads; `null` removes a record, and a string is a
 * record's finished text. It is run again if another tab has changed any of them meanwhile.
 * @typedef {Record<string, object | string | null | undefined>} Changes
 * @typedef {(read: Read) => Changes | Promise<Changes>} Change
 */

/** Cards are many, so each is read only when it is shown. @param {string} key */
const isCard = (key) => /^(card|binned):/.test(key);

export class Store {
  /** Everything, readable or not. @type {Map<string, string>} */
  texts = new Map();
  /** Records that cannot be read, and why. They are never written to. @type {Map<string, Notice>} */
  kept = new Map();
  /** Why the latest write failed, while anything is unsaved. @type {unknown} */
  failure;
  /** What the database last held for each record that could not be saved. @type {Texts} */
  #unsaved = new Map();
  /** @type {Map<string, unknown>} */
  #values = new Map();
  /** @type {Listeners<[keys: string[]]>} */
  #listeners = new Listeners();
  #channel = new BroadcastChannel("take-ten-page");
  #queue = new Queue();
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** Load the texts. Nothing can be got or changed until `open` has had them read. */
  async load() {
    // Changes that arrive before the store is open wait in the queue behind it.
    const opened = Promise.withResolvers();
    this.#queue.run(() => opened.promise);
    this.#channel.onmessage = ({ data }) =>
      this.#queue.run(async () => {
        const texts = await readKeys(
          data.filter((/** @type {string} */ key) => !this.#unsaved.has(key)),
        );
        this.#adopt(texts, await this.#read(texts));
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
      this.#adopt(texts, await this.#read(texts));
      opened.resolve(undefined);
    };
  }

  get hasUnsaved() {
    return this.#unsaved.size > 0;
  }

  /** @type {Read} */
  get = (key) =>
    /** @type {never} */ (isCard(key) ? this.text(key) : this.#values.get(this.#slot(key)));

  /** @param {string} key */
  text(key) {
    return this.texts.get(this.#slot(key));
  }

  /**
   * The keys of the readable records of one kind, oldest first.
   * @template {keyof Records} Kind
   * @param {Kind} kind
   */
  keys(kind) {
    const stored = [...this.texts.keys()].filter((key) => key.startsWith(`${kind}:`));
    const readable = stored.filter((key) => !this.kept.has(key));
    return /** @type {`${Kind}:${string}`[]} */ (
      [...new Set(readable.map((key) => key.replace(/~+$/, "")))].sort()
    );
  }

  /** A listener is told which records changed. */
  subscribe = this.#listeners.subscribe;

  /**
   * Make a change, all of it or none. If the database refuses it, it is held in memory, and
   * `failure` says why.
   * @param {Change} change
   */
  change(change) {
    return this.#queue.run(async () => {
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
    const changes = await change((key) => {
      watch(key);
      return this.get(key);
    });
    /** @type {Texts} */
    const texts = new Map();
    for (const [key, value] of Object.entries(changes)) {
      const text = typeof value === "string" ? value : value && JSON.stringify(value);
      watch(key);
      texts.set(this.#slot(key), text ?? undefined);
    }
    const records = await this.#read(texts);
    for (const [key, value] of Object.entries(changes)) {
      const notice = records[this.#slot(key)]?.problem;
      if (notice && typeof value !== "string") throw { notice };
    }
    const others = await this.#write(texts, expected);
    if (!others.size) this.#adopt(texts, records);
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
    this.#adopt(others, await this.#read(others));
  }

  /** @param {Texts} texts @returns {Promise<Record<string, ReadRecord>>} */
  async #read(texts) {
    const wanted = [...texts].flatMap(([key, text]) =>
      text === undefined || isCard(key) ? [] : [[key, text]],
    );
    if (!wanted.length) return {};
    return this.#engine.call("offline.read", { records: Object.fromEntries(wanted) });
  }

  /** @param {Texts} texts @param {Record<string, ReadRecord>} records */
  #adopt(texts, records) {
    for (const [key, text] of texts) {
      for (const map of [this.texts, this.kept, this.#values]) map.delete(key);
      if (text !== undefined) this.texts.set(key, text);
      const { problem, value } = records[key] ?? {};
      if (problem) this.kept.set(key, problem);
      else if (value) this.#values.set(key, value);
    }
    const keys = [...texts.keys()].map((key) => key.replace(/~+$/, ""));
    this.#listeners.tell(keys);
  }

  /** Where a record lives: beside an unreadable one, never in its place. @param {string} key @returns {string} */
  #slot(key) {
    return this.kept.has(key) ? this.#slot(`${key}~`) : key;
  }
}
