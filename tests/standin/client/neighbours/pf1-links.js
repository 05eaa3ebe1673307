/** pf1 11.11's links, such as `@Skill[per;dc=15]{Look}`. It adds them at `setup`, after modules. */

import { element } from "../utils.js";

function enrich({ groups: { skill, options = "", label } }) {
  const given = options.split(";").flatMap((each) => (each ? [each.split("=")] : []));
  const dataset = { ...Object.fromEntries(given), handler: "skill", skill };
  return element("a", { className: "pf1-link", dataset }, label ? `${label}: ${skill}` : skill);
}

/** The DC is passed as a number, and the bonus and the fixed roll as the text that was typed. */
function follow({ skill, dc, bonus, roll }) {
  const selected = (canvas.tokens?.controlled ?? []).map((token) => token.actor);
  for (const actor of selected.length ? selected : [game.user.character]) {
    actor.rollSkill(skill, {
      ...(roll && { staticRoll: roll }),
      ...(bonus && { bonus }),
      ...(dc && { dc: Number.parseInt(dc, 10) }),
    });
  }
}

export function start() {
  const pattern = /@Skill\[(?<skill>\w+)(?:;(?<options>[^\]]*))?](?:{(?<label>[^}]*)})?/g;
  Hooks.once("setup", () => {
    CONFIG.TextEditor.enrichers.push({ id: "skill", pattern, enricher: enrich });
  });
  document.body.addEventListener("click", ({ target }) => {
    const link = target.closest("a.pf1-link");
    if (link) follow(link.dataset);
  });
}
