// The party and the NPCs.
/** @import { App } from "./app.js" */
/** @import { Seated } from "./members.js" */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { t } from "../ui/wording.js";
import { avatar } from "./icons.js";

/** @param {App} app @param {Seated[]} members @param {Seated} [current] */
export function roster(app, members, current) {
  /** @param {"party" | "npcs"} group */
  const list = (group) => html`<h2>${t(app.page, `page.roster.${group}`)}</h2>
    <ul class="tt-members">${repeat(
      members.filter(({ npc }) => npc === (group === "npcs")),
      ({ key }) => key,
      (member) => html`<li><button type="button" class="tt-member"
        aria-current=${member === current ? "true" : nothing} @click=${() => app.select(member.key)}>
        ${avatar(member.character.name)}<span class="tt-who"><b>${member.character.name}</b></span></button></li>`,
    )}</ul>`;
  return html`${list("party")}${list("npcs")}`;
}
