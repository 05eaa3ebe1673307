// The page as a host of the shared views.
/** @import { Data, Engine, Host } from "../ui/host.js" */
/** @import { Store } from "./store.js" */
import lang from "../lang/en.json";
import { sayError } from "../ui/wording.js";
import { download, notify, openWindow } from "./windows.js";

const SCREENED_CALLS = ["sheet", "check.choices"];

/**
 * @typedef {object} PageParts
 * @property {Store} store
 * @property {() => Data} table The `Table` record.
 * @property {(change: Data | ((table: Data) => Data)) => Promise<void>} setTable
 * @property {(action: () => unknown) => Promise<void>} attempt Runs it, and shows any error.
 * @typedef {Host & PageParts} Page
 */

/**
 * @param {Engine} engine
 * @param {Store} store
 * @param {Data} blankTable The table until one is stored.
 * @returns {Page}
 */
export function makeHost(engine, store, blankTable) {
  const table = () => store.get("table") ?? blankTable;
  /** @type {Page} */
  const page = {
    store,
    table,
    setTable: (change) =>
      store.change((read) => {
        const now = read("table") ?? blankTable;
        return { table: { ...now, ...(typeof change === "function" ? change(now) : change) } };
      }),
    async attempt(action) {
      try {
        await action();
      } catch (error) {
        notify(sayError(page, error), "error");
      }
    },
    engine: screened(engine, () => table().screen),
    lookup,
    book: () => ({ game: table().game, house: store.get(`house:${table().game}`)?.text ?? "" }),
    isGM: () => !table().screen,
    userName: () => "",
    typedDice: true,
    worldTime: () => table().clock,
    subscribe: (listener) =>
      store.subscribe((keys) => keys.some((key) => /^(table|house:)/.test(key)) && listener()),
    openWindow: (window) => openWindow(page, window),
    notify,
    download,
  };
  return page;
}

/**
 * The engine as the shared views get it: while the GM screen is on, Python cuts what they draw.
 * @param {Engine} engine
 * @param {() => boolean} isOn
 * @returns {Engine}
 */
function screened(engine, isOn) {
  /** @type {Engine["call"]} */
  const call = async (name, args) => {
    if (!isOn()) return engine.call(name, args);
    const reply = await engine.call(
      SCREENED_CALLS.includes(name) ? `screened.${name}` : name,
      args,
    );
    // A request's prompt is the players' cut already, but quotes the rulebook.
    return name === "table.prompt" ? engine.call("screened.prompt", { prompt: reply }) : reply;
  };
  return Object.create(engine, { call: { value: call } });
}

/** @param {string} key */
function lookup(key) {
  return key.split(".").reduce((entry, part) => entry?.[part], /** @type {any} */ (lang.TAKETEN));
}
