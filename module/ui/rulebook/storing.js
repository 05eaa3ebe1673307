// What a host keeps for the rulebook, and the two things that every change to it goes through.
/** @import { Character, CharacterImpact } from "../../engine/bridge.js" */
/** @import { Book, Host } from "../host.js" */

/**
 * @typedef {object} Store
 * @property {(book: Book, undo: string) => Promise<unknown>} save Stores house rules and their
 *   undo record together, and makes their game the one in play. Rejects if it was not stored.
 * @property {(game: string) => string} undoRecord
 * @property {(game: string) => Promise<Character[]>} characters Everybody who plays under it.
 * @property {(book: Book) => Promise<Character[]>} [reread] Everybody as they would be read under
 *   another rulebook, in a host whose characters are read afresh for whichever is in play.
 */

const COMPARED_AT_ONCE = 10; // so that a check made meanwhile does not wait long

/** @type {(one: Book | undefined, other: Book) => boolean} */
export const same = (one, other) => one?.game === other.game && one.house === other.house;

/**
 * Store a rulebook so that the change can be undone.
 * @param {Host} host
 * @param {Store} store
 * @param {Book} book
 */
export async function storeBook(host, store, book) {
  const [before, playing] = [host.book(book.game), host.book().game];
  let record = store.undoRecord(book.game);
  if (!same(before, book)) {
    record = await host.engine.call("rulebook.record", {
      basis: { book: before, characters: await store.characters(book.game) },
      house: book.house,
      record,
      left: playing === book.game ? null : playing,
    });
    if (!same(before, host.book(book.game))) throw { notice: { code: "page.rules-raced" } };
  }
  await store.save(book, record);
}

/**
 * Compare everybody's sheet under two rulebooks.
 * @param {Host} host
 * @param {Store} store
 * @param {{book: Book, after: Book}} books
 * @param {(done: number, count: number) => void} progress
 */
export async function compareSheets(host, store, books, progress) {
  const reread = new Map((await store.reread?.(books.after))?.map((each) => [each.id, each]));
  const everybody = await store.characters(books.book.game);
  /** @type {CharacterImpact[]} */
  const impacts = [];
  for (let done = 0; done < everybody.length; done += COMPARED_AT_ONCE) {
    if (done) progress(done, everybody.length);
    const characters = everybody
      .slice(done, done + COMPARED_AT_ONCE)
      .map((before) => ({ before, after: reread.get(before.id) }));
    impacts.push(...(await host.engine.call("rulebook.impact", { ...books, characters })));
  }
  return impacts;
}
