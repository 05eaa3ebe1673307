// A GM's tab, hearing from players.
/** @import { Data } from "../../ui/host.js" */
import { report } from "../notify.js";
import { findCard } from "./messages.js";
import { apply, canRun, start } from "./runner.js";
import { take } from "./vault.js";
import { emit, listen, TAB } from "./wire.js";

/** Messages being worked on, and those whose failure the GM has been told of. */
const [working, reported] = [new Set(), new Set()];

/** @param {(request: string) => void} onSecret Told of a check that has no card. */
export function openInbox(onSecret) {
  listen("who", { texts: ["call", "request"] }, async ({ call, request }) => {
    emit("here", { call, tab: TAB, able: await canRun(request) });
  });

  listen("ask", { texts: ["id", "to", "request"] }, async (message, sender) => {
    const { id } = message;
    if (message.to !== TAB || working.has(id)) return;
    working.add(id);
    try {
      const kept = await carryOut(message, sender);
      emit("reply", { id, refusal: null });
      if (kept && !kept.cut) onSecret(kept.id);
    } catch (/** @type {any} */ error) {
      // With no reply the player's browser tries again, which is right for any fault of ours.
      if (["refused", "invalid"].includes(error.kind)) {
        emit("reply", { id, refusal: refusalFor(message, error) });
      } else if (!reported.has(id) && error.notice?.code !== "table.foundry.taken-over") {
        reported.add(id);
        report(error);
      }
    }
    working.delete(id);
  });
}

/**
 * @param {Data} message
 * @param {User} sender
 */
async function carryOut({ request, event, draft, first, link }, sender) {
  const gone = { kind: "refused", notice: { code: "table.foundry.no-request" } };
  if (event !== undefined) {
    if (!findCard(request)) throw gone; // one with no card is answered as one that does not exist
    return apply(request, event, sender);
  }
  if (link === undefined) return start(request, { draft, first }, sender);
  const saved = await take("saved", String(link));
  if (!saved?.linked || !saved.draft) throw gone;
  return start(request, { draft: { ...saved.draft, who: draft?.who }, saved: true }, sender);
}

/**
 * Python's refusals of an event hold no secret. Anything else might quote the GM's own data.
 * @param {Data} message
 * @param {{kind: string, notice: Data}} error
 */
function refusalFor({ event, link }, { kind, notice }) {
  const ownWords = event === undefined && link === undefined;
  const safe = ownWords || (event !== undefined && kind === "refused");
  return safe ? notice : { code: "table.foundry.not-taken", values: {} };
}
