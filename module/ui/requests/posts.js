// The observers of a contest, each with its own distance and conditions.
/** @import { ConditionChoice, DraftInput, Forecast, RowView } from "../../engine/bridge.js" */
/** @import { Speaker } from "../wording.js" */
import { html, nothing } from "lit-html";
import { checkbox } from "../widgets.js";
import { say, t } from "../wording.js";
import { cardField } from "./card-field.js";
import { conditionsField, tickOf } from "./fields.js";

/** @typedef {Pick<DraftInput, "both" | "posts">} Posted */

/**
 * The composer's part. It is empty unless the contest has observers.
 * @param {Speaker} host
 * @param {Pick<Forecast, "observers" | "post_choices" | "other_sense"> | undefined} forecast
 * @param {Posted} fields
 * @param {(change: Posted) => unknown} set
 */
export function observerFields(host, forecast, fields, set) {
  const { observers = [], post_choices: choices = [], other_sense: skill } = forecast ?? {};
  /** @param {(typeof observers)[number]} observer */
  function line({ id, name, feet }) {
    const ticked = fields.posts?.[id] ?? [];
    const facts = [
      feet.length > 0 && t(host, "requests.post.measured", { feet }),
      ...choices.map((each) => sayTick(host, each, tickOf(each, choices, ticked))),
    ];
    return html`<details class="tt-post">
      <summary><b>${name}</b> <small>${facts.filter(Boolean).join(" · ")}</small></summary>
      ${conditionsField(host, choices, ticked, (ticks) => set({ posts: { ...fields.posts, [id]: ticks } }))}
    </details>`;
  }
  return html`${skill ? checkbox(t(host, "requests.compose.both", { skill }), Boolean(fields.both), (both) => set({ both })) : nothing}
    ${observers.length ? html`<fieldset class="tt-posts"><legend>${t(host, "requests.post.title")}</legend>${observers.map(line)}</fieldset>` : nothing}`;
}

/**
 * An observer's tools on a card.
 * @param {Speaker} host
 * @param {string} key Names the row among those of all cards.
 * @param {ConditionChoice[]} choices
 * @param {RowView} row
 * @param {(conditions: string[]) => unknown} onChange
 */
export function postTools(host, key, choices, { post: { conditions } }, onChange) {
  const fields = choices.map((choice) => {
    const own = tickOf(choice, choices, conditions);
    /** @param {string | null | false} tick */
    const set = (tick) =>
      onChange([...conditions.filter((x) => x !== own), ...(tick ? [tick] : [])]);
    const label = say(host, choice.label);
    if (!choice.per) return checkbox(label, Boolean(own), (on) => set(on && choice.id));
    const commit = (/** @type {string | null} */ count) => set(count && `${choice.id}-${count}`);
    return cardField(`${key} ${choice.id}`, label, countOf(choice, own), { commit, wide: true });
  });
  return html`<fieldset class="tt-conditions"><legend>${t(host, "requests.post.own")}</legend>${fields}</fieldset>`;
}

/** @param {ConditionChoice} choice @param {string} [tick] */
const countOf = ({ id, per }, tick) => (tick === id ? per : (tick?.slice(id.length + 1) ?? null));

/** @param {Speaker} host @param {ConditionChoice} choice @param {string} [tick] */
function sayTick(host, choice, tick) {
  if (!tick) return "";
  const name = say(host, choice.label);
  return choice.per ? t(host, "term.counted", { name, number: countOf(choice, tick) }) : name;
}
