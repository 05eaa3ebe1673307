// Requests in shorthand: `@Skill[stealth dc=15]` in a journal, and `/skill stealth dc=15` in chat.
/** @import { Data } from "../../ui/host.js" */
import { openComposer } from "../../ui/table/composer.js";
import { offersLabel } from "../../ui/table/labels.js";
import { openChallenge } from "../../ui/table/people.js";
import { ask } from "../../ui/view.js";
import { sayError, t } from "../../ui/wording.js";
import { chosenActors } from "../characters.js";
import { host, MODULE_ID } from "../host.js";
import { dragMacro } from "../hotbar.js";
import { guarded, problem } from "../notify.js";
import { openChosenSheet } from "../sheet.js";
import { selectedIds } from "./actors.js";
import { begin, table } from "./table.js";
import { take } from "./vault.js";

const LINK = /@Skill\[([^\]]{1,1000})](?:{([^}]{1,200})})?/gi;
const SAVED = /^\s*id=(\w+)\s*$/;
const COMMAND = /^\/skill(?:\s+(.*))?$/is;

/**
 * Check some shorthand, or look up the saved request that it names.
 * @param {string} text
 * @returns {Promise<Data>} A `Described`.
 */
export async function describe(text) {
  const id = text.match(SAVED)?.[1];
  if (!id) return ask(host, "table.describe", { text });
  const saved = game.user.isGM && (await take("saved", id));
  if (!saved?.draft) throw problem("table.foundry.no-saved");
  return ask(host, "table.describe", { draft: saved.draft });
}

/**
 * A GM asks the selected tokens, or else chooses whom; a player checks for their own character.
 * @param {string} text
 * @param {{compose?: boolean}} [options]
 */
export async function follow(text, { compose = false } = {}) {
  if (!game.user.isGM) return followAsPlayer(text);
  const { draft } = await describe(text);
  const [selected, against] = [selectedIds(), draft.against ?? []];
  const others = selected.filter((id) => !against.includes(id));
  const who = others.length ? others : (draft.who ?? []);
  const lacksOpponents = (draft.contest || draft.opposing) && !against.length;
  if (who.length && !compose && !lacksOpponents) return begin({ draft: { ...draft, who } });
  return openComposer(table(), { ...draft, who });
}

/** @param {string} text */
async function followAsPlayer(text) {
  const who = chosenActors().map((actor) => actor.uuid);
  if (!who.length) throw problem("foundry.select-one");
  const link = text.match(SAVED)?.[1];
  if (link) return begin({ link, draft: { who } });
  const draft = { ...(await describe(text)).draft, who };
  return draft.contest || draft.opposing ? openChallenge(table(), draft) : begin({ draft });
}

/**
 * A link is drawn at once, and gets its name when Python has read it.
 * @param {HTMLElement} holder
 */
async function activate(holder) {
  const link = holder.querySelector("a");
  const text = link?.dataset.request;
  if (!link || text === undefined) return;
  link.onclick = guarded((event) => follow(text, { compose: event.shiftKey }));
  link.onkeydown = (event) => void (event.key === "Enter" && link.click());
  link.ondragstart = (event) => {
    event.stopPropagation();
    // Not the link's words, which for a GM include the DC.
    dragMacro(event, link.dataset.name ?? t(host, "table.foundry.link"), "link", text);
  };
  if (SAVED.test(text) && !game.user.isGM) return;
  try {
    const { offers, draft } = await describe(text);
    const dcs = offers.flatMap((/** @type {Data} */ each) => each.option.dc ?? []);
    const showsDC = dcs.length > 0 && (game.user.isGM || draft.secrecy === "open");
    const name = offersLabel(host, offers);
    if (!SAVED.test(text)) link.dataset.name = name;
    if ("labelled" in link.dataset) return;
    link.textContent = showsDC ? `${name} ${t(host, "card.dc", { dc: dcs })}` : name;
  } catch (error) {
    link.classList.add("tt-broken");
    link.title = sayError(host, error);
  }
}

/** @param {RegExpMatchArray} match */
async function enrich([, text = "", label]) {
  // Not a button, which a sheet that the user cannot edit would disable.
  const link = document.createElement("a");
  Object.assign(link, { role: "button", tabIndex: 0, className: "tt-skill-link", draggable: true });
  Object.assign(link.dataset, { request: text }, label && { labelled: "" });
  link.textContent = label ?? t(host, "table.foundry.link");
  return link;
}

/** @param {string} [text] */
function command(text) {
  if (text?.trim()) return follow(text);
  return game.user.isGM ? openComposer(table()) : openChosenSheet();
}

export function registerLinks() {
  const enricher = {
    id: `${MODULE_ID}-skill`,
    pattern: LINK,
    enricher: enrich,
    onRender: activate,
  };
  CONFIG.TextEditor.enrichers.push(enricher);
  Hooks.on("chatMessage", (_log, typed) => {
    const asHtml = () => new DOMParser().parseFromString(typed, "text/html").body.textContent;
    const match = (game.release.generation < 14 ? typed : (asHtml() ?? "")).trim().match(COMMAND);
    if (match) guarded(command)(match[1]);
    return !match;
  });
}
