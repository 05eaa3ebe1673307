// A private card: posted, read back, changed, drawn and deleted.
/** @import { SightingsInput } from "../../engine/bridge.js" */
/** @import { Probe } from "./run.js" */
import { html, nothing } from "lit-html";
import { toHtml } from "../../ui/markup.js";
import { requestCard } from "../../ui/requests/card.js";
import { t } from "../../ui/wording.js";
import { inert, needConnection, postMessage } from "../chat.js";
import { host } from "../host.js";
import { engine, MODULE_ID } from "../settings.js";

const MARK = "tt-self-check-card";
/** As a request's flags are: JSON as text, with all that a merge or a sanitiser might spoil. */
const FLAG = JSON.stringify({ "dotted.key": ['<b>"&amp;"</b>', "−½", null] });

/** @param {ChatMessage} message */
const flagOf = (message) => Object(Object(Object(message.flags)[MODULE_ID]).selfCheck);

/** @param {Probe} probe @returns {Promise<SightingsInput["card"]>} */
export async function tryCard({ signal, alive, aside }) {
  needConnection();
  const sample = engine.state === "ready" ? await engine.call("self-check.sample", {}) : null;
  const content = toHtml(html`<div class=${MARK} data-kind="test">
    <p>${t(host, "self-check.card.text")}</p>${sample?.view ? requestCard(host, sample.view) : nothing}
  </div>`);
  signal.throwIfAborted();
  const speaker = { alias: t(host, "title") };
  const flags = { [MODULE_ID]: { selfCheck: { text: FLAG } } };
  const message = await postMessage({ content, speaker, flags }, "self");
  if (!message) return { posted: false };

  // A card that arrives late, or whose reading hangs, is deleted all the same.
  /** @type {Promise<unknown> | undefined} */
  let deleting;
  const remove = () => (deleting ??= discard(message).catch(aside));
  signal.addEventListener("abort", remove);
  try {
    signal.throwIfAborted();
    alive();
    const seen = await readBack(message, inert(content));
    await remove();
    return { ...seen, posted: true, deleted: !game.messages.has(String(message.id)) };
  } finally {
    remove();
  }
}

/** @param {ChatMessage} message @param {string} sent */
async function readBack(message, sent) {
  const lost = lostParts(sent, message.content);
  const drawn = Boolean((await message.renderHTML()).querySelector(`.${MARK}`));
  await message.update({ flags: { [MODULE_ID]: { selfCheck: { changed: true } } } });
  const { text, changed } = flagOf(message);
  return {
    lost,
    drawn,
    flags_kept: text === FLAG,
    changed: changed === true,
    private: String(message.whisper) === game.user.id,
  };
}

/**
 * The tags, attributes and text of some HTML, each with the name that it is reported by.
 * @param {string} markup
 * @returns {[name: string, whole: string][]}
 */
function partsOf(markup) {
  const { body } = new DOMParser().parseFromString(markup, "text/html");
  return [...body.querySelectorAll("*")].flatMap(({ localName, attributes, childNodes }) => {
    const texts = [...childNodes].filter((node) => node instanceof Text && node.data.trim());
    return /** @type {[string, string][]} */ ([
      [`<${localName}>`, localName],
      ...[...attributes]
        .filter(({ name, value }) => name !== "class" || value.trim())
        .map(({ name, value }) => [name, `${localName} ${name}=${words(value)}`]),
      ...texts.map((node) => ["text", `${localName}: ${words(node.textContent ?? "")}`]),
    ]);
  });
}

/** A sanitiser may tidy white space. @param {string} text */
const words = (text) => text.trim().split(/\s+/).join(" ");

/** @param {string} sent @param {string} stored */
function lostParts(sent, stored) {
  const kept = new Set(partsOf(stored).map(([, whole]) => whole));
  return [...new Set(partsOf(sent).flatMap(([name, whole]) => (kept.has(whole) ? [] : name)))];
}

/** @param {ChatMessage} message */
async function discard(message) {
  if (game.messages.has(String(message.id))) await message.delete();
}

/** Delete a card that a reload cut off. Its flag or its HTML may have been lost, so either counts. */
export async function sweepCards() {
  const isLeft = (/** @type {ChatMessage} */ message) =>
    message.isAuthor &&
    (flagOf(message).text || message.content.startsWith(`<div class="${MARK}"`));
  await Promise.all(game.messages.filter(isLeft).map(discard));
}
