// A GM's tab, hearing from players.
/** @import { RequestEvent } from "../../ui/requests/host.js" */
/** @import { Opening } from "./runner.js" */
import { once } from "../../shared/gestures.js";
import { problem, report } from "../notify.js";
import { findCard } from "./messages.js";
import { apply, canRun, start } from "./runner.js";
import { readyForLink } from "./saved.js";
import { sealState } from "./sealed.js";
import { emit, listen, TAB } from "./wire.js";

/** Messages whose failure the GM has been told of. */
const reported = new Set();

/** @param {(request: string) => void} onSecret Told of a check that has no card. */
export function openInbox(onSecret) {
  listen("who", { texts: ["call", "request"] }, async ({ call, request, link }) => {
    const able = link ? sealState() !== "locked" : await canRun(request);
    emit("here", { call, tab: TAB, able });
  });

  /** Python checks every field. @param {{request: string, event?: RequestEvent} & Opening} message @param {User} sender */
  async function carryOut({ request, event, ...opening }, sender) {
    const opens = opening.order || opening.draft || opening.link;
    // A request with no card is answered as one that does not exist, and a dot marks a card's own id.
    if (opens ? request.includes(".") : !findCard(request)) {
      throw Object.assign(problem("requests.refusal.no-request"), { kind: "refused" });
    }
    if (!opens) return apply(request, /** @type {RequestEvent} */ (event), sender);
    if (opening.link) await readyForLink(request, sender);
    const kept = await start(request, opening, sender);
    if (kept && !kept.players) onSecret(kept.id);
  }

  listen("ask", { texts: ["id", "to", "request"] }, async (message, sender) => {
    const { id } = message;
    if (message.to !== TAB) return;
    await once(`ask ${id}`, async () => {
      try {
        await carryOut(message, sender);
        emit("reply", { id, refusal: null });
      } catch (error) {
        const { kind, notice } = Object(error);
        // With no reply the player's browser tries again, which is right for any fault of ours.
        if (["refused", "invalid"].includes(kind)) emit("reply", { id, refusal: notice });
        else if (!reported.has(id) && notice?.code !== "requests.foundry.taken-over") {
          reported.add(id);
          report(error);
        }
      }
    });
  });
}
