/** Turns links, inline rolls and modules' own patterns in text nodes into elements. */

import { onlyKeys, strict } from "./strict.js";
import { element } from "./utils.js";

const link = (className, label, dataset = {}) => element("a", { className, dataset }, label);

const CORE = {
  documents: {
    pattern: /@(UUID|Compendium|Actor|Item|Scene|JournalEntry|Macro)\[([^\]]+)](?:{([^}]+)})?/g,
    enricher: ([, , uuid, label]) => link("content-link", label ?? uuid, { uuid }),
  },
  links: {
    pattern: /(https?:\/\/|www\.)[^\s<]+/gi,
    enricher: ([address]) => link("hyperlink", address),
  },
  rolls: {
    pattern: /\[\[(\/[a-z]+\s)?(.*?)]{2,3}(?:{([^}]+)})?/gi,
    enricher: ([, , formula, label]) => link("inline-roll", label ?? formula, { formula }),
  },
  embeds: {
    pattern: /@Embed\[([^\]]+)](?:{([^}]+)})?/gi,
    enricher: ([, uuid]) => link("content-embed", uuid),
  },
};

customElements.define(
  "enriched-content",
  class extends HTMLElement {
    connectedCallback() {
      const id = this.getAttribute("enricher");
      CONFIG.TextEditor.enrichers.find((each) => each.id === id)?.onRender?.(this);
    }
  },
);

async function apply(root, { id, pattern, enricher, onRender }, options) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  for (const node of nodes) {
    for (const match of [...node.data.matchAll(pattern)].reverse()) {
      let made = await enricher(match, options);
      if (!made) continue;
      if (id && onRender) {
        made = element("enriched-content", {}, made);
        made.setAttribute("enricher", id);
      }
      const matched = node.splitText(match.index);
      matched.splitText(match[0].length);
      matched.replaceWith(made);
    }
  }
}

const implementation = strict("TextEditor", {
  async enrichHTML(html, options = {}) {
    const others = ["custom", "secrets", "relativeTo", "rollData"];
    onlyKeys("enrichHTML", options, [...Object.keys(CORE), ...others]);
    const root = element("div", { innerHTML: html });
    if (!options.secrets) {
      for (const secret of root.querySelectorAll("section.secret:not(.revealed)")) secret.remove();
    }
    const core = Object.keys(CORE).filter((name) => options[name] !== false);
    const custom = options.custom === false ? [] : CONFIG.TextEditor.enrichers;
    for (const each of [...core.map((name) => CORE[name]), ...custom]) {
      await apply(root, each, options);
    }
    return root.innerHTML;
  },
  getDragEventData(event) {
    try {
      return JSON.parse(event.dataTransfer.getData("text/plain"));
    } catch {
      return {};
    }
  },
});

export const TextEditor = strict("TextEditor", { implementation });
export const { enrichHTML, getDragEventData } = implementation;
