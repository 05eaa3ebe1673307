// The GM's button on a check's card, which moves the world's clock on by the time spent.
/** @import { Data } from "../ui/host.js" */
import { html, render } from "lit-html";
import { t } from "../ui/wording.js";
import { host, MODULE_ID } from "./host.js";
import { guarded } from "./notify.js";

const FORMAT = 1;

/** The flags of a card whose check took a known time. @param {Data} result */
export function timeFlags({ seconds }) {
  return seconds ? { [MODULE_ID]: { time: { format: FORMAT, seconds, passed: false } } } : {};
}

/**
 * The card is marked first, so that a second GM finds it done.
 * @param {ChatMessage} message
 * @param {Data} time
 */
async function pass(message, time) {
  /** @param {boolean} passed */
  const mark = (passed) => message.update({ flags: { [MODULE_ID]: { time: { passed } } } });
  if (!(await mark(true))) return;
  await game.time.advance(time.seconds).catch(async (error) => {
    await mark(false);
    throw error;
  });
}

export function offerClock() {
  Hooks.on("renderChatMessageHTML", (message, element) => {
    /** @type {any} */
    const time = foundry.utils.getProperty(message, `flags.${MODULE_ID}.time`);
    const foot = element.querySelector(".tt-card-foot");
    if (!game.user.isGM || time?.format !== FORMAT || !foot) return;
    if (!Number.isSafeInteger(time.seconds) || time.seconds <= 0) return;
    const onClick = guarded((/** @type {any} */ event) => {
      event.currentTarget.disabled = true;
      return pass(message, time).catch((error) => {
        event.target.disabled = false;
        throw error;
      });
    });
    const button = html`<button type="button" class="tt-link" ?disabled=${time.passed}
      title=${t(host, "foundry.clock.seconds", { count: time.seconds })}
      @click=${onClick}>
      ${t(host, time.passed ? "foundry.clock.passed" : "foundry.clock.pass")}</button>`;
    render(button, /** @type {HTMLElement} */ (foot));
  });
}
