import { render } from "lit-html";

/**
 * A template as finished HTML, to store. Users' text in it is escaped, and listeners are gone.
 * @param {unknown} template
 */
export function toHtml(template) {
  const holder = document.createElement("div");
  render(template, holder);
  return holder.innerHTML.replace(/<!--(\?lit\$\d+\$|\?)?-->/g, "").replace(/\s*\n\s*/g, " ");
}
