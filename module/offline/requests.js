// Group and opposed checks: the shared requests, run in this tab and stored as cards.
/** @import { Data } from "../ui/host.js" */
/** @import { SavedRequests, Table } from "../ui/table/table.js" */
/** @import { Page } from "./host.js" */
import { sayRequest } from "../ui/table/labels.js";
import { applyEvent, openRequest } from "../ui/table/table.js";
import { postCard, showCards } from "./cards.js";
import { seated, threatChanges } from "./members.js";
import { newId, rollD20 } from "./random.js";
import { announce } from "./windows.js";

/** How far back the threatened switch looks for requests that still wait for an answer. */
const RECENT = 50;

/**
 * `threaten` marks one person, or everybody: at the table, and in requests that are still open.
 * @typedef {Table & {threaten: (on: boolean, row?: string) => Promise<void>}} Requests
 */

/**
 * A person's id is the key of their record, and a request's id that of its card.
 * @param {Page} page
 * @returns {Requests}
 */
export function makeRequests(page) {
  const { store } = page;

  /** @type {Table["cast"]} */
  async function cast(ids) {
    const found = ids.filter((id) => id.startsWith("member:") && store.get(id));
    return Object.fromEntries(
      found.map((id) => {
        const { character, npc, threatened } = store.get(id);
        return [id, { character, npc, threatened: threatened ?? page.table().threatened }];
      }),
    );
  }

  /** Behind the screen, whoever holds the device is a player. */
  const sender = () => ({ gm: page.isGM(), owns: seated(page).map(({ key }) => key) });

  /** @param {string} key */
  const view = async (key) => (await showCards(page, [store.text(key) ?? ""]))[0].view;

  /** @param {string} key */
  async function tell(key) {
    const shown = await view(key);
    if (shown) announce(sayRequest(page, shown));
  }

  /**
   * @param {Data | undefined} old A request's card.
   * @param {{event: Data, sender: Data}} message
   * @param {(need: Data) => number} [roll]
   * @returns {Promise<{card: Data, advance: number}>}
   */
  async function applied(old, message, roll = rollD20) {
    if (!old) throw { notice: { code: "page.log.removed" } };
    const args = { request: old.request, ...message };
    const { request, advance } = await applyEvent({ host: page, cast, roll }, args);
    const card = { ...old, request, clocked: (old.clocked ?? 0) + advance };
    return { card: await page.engine.call("log.card", { card }), advance };
  }

  return {
    host: page,
    cast,
    view,
    people: () =>
      seated(page).map(({ key, character, npc }) => ({ id: key, name: character.name, npc })),
    owns: (id) => page.isGM() || sender().owns.includes(id),
    subscribe: (listener) => store.subscribe(listener),
    saved: savedRequests(page),
    async open(draft) {
      const id = `card:${newId()}`;
      const runner = { host: page, cast, roll: rollD20 };
      const { request } = await openRequest(runner, { id, draft, sender: sender() });
      await postCard(page, { request }, id);
      await tell(id);
    },
    async send(key, event) {
      // If another tab gets in first, the event is applied again, with the same dice.
      /** @type {Record<string, number>} */
      const faces = {};
      const roll = (/** @type {Data} */ need) => {
        faces[need.key] ??= rollD20();
        return faces[need.key];
      };
      await store.change(async (read) => {
        const { card, advance } = await applied(read(key), { event, sender: sender() }, roll);
        if (!advance) return { [key]: card };
        const table = read("table");
        return { [key]: card, table: { ...table, clock: table.clock + advance } };
      });
      await tell(key);
    },
    threaten: (on, row) =>
      store.change(async (read) => {
        const changes = threatChanges(page, read, on, row);
        const keys = store.keys("card").slice(-RECENT);
        const texts = keys.map((key) => store.text(key));
        const shown = await page.engine.call("log.show", { texts, screen: false });
        const message = { event: { id: newId(), kind: "threaten", on, row }, sender: { gm: true } };
        for (const [at, { view }] of shown.entries()) {
          const concerned = view?.rows.some((/** @type {Data} */ { id }) => !row || id === row);
          if (!concerned || view.status !== "open") continue;
          changes[keys[at]] = (await applied(read(keys[at]), message)).card;
        }
        return changes;
      }),
  };
}

/** @param {Page} page @returns {SavedRequests} */
function savedRequests(page) {
  const { store } = page;
  const list = async () =>
    store
      .keys("saved")
      .map((id) => ({ id, ...store.get(id) }))
      .filter(({ game }) => game === page.table().game);
  return {
    list,
    async save(name, draft) {
      const key = (await list()).find((each) => each.name === name)?.id ?? `saved:${newId()}`;
      await store.change(() => ({ [key]: { format: 1, game: page.table().game, name, draft } }));
    },
    forget: (id) => store.change(() => ({ [id]: null })),
  };
}
