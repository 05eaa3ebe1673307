// The editor's words for a path into a character, for errors and conflicts.
/** @import { CharacterForm } from "../../engine/bridge.js" */
/** @import { Conflict } from "../conflicts.js" */
/** @import { Host, Text } from "../host.js" */
/** @import { TypedCharacter } from "./fields.js" */
import { say, t } from "../wording.js";

/** @type {Record<string, string>} */
const LABELS = {
  name: "character.name",
  race: "character.race",
  armor_penalty: "term.armor",
  bonus_points: "points.bonus",
  class_skills: "character.class-skill",
  speeds: "character.speeds",
  features: "character.features.title",
  features_off: "character.features.given",
  specialities: "ranks.speciality.name",
};

/**
 * @param {Host} host
 * @param {CharacterForm} form
 * @param {Pick<TypedCharacter, "classes" | "modifiers">} lists Whose items the path counts.
 * @param {string} path
 */
export function fieldName(host, form, { classes, modifiers }, path) {
  const [field, key, part] = path.split(/[.[\]]+/);
  if (field === "speed_feet") return t(host, "character.creature.feet", { mode: key ?? "" });
  if (host.lookup(`character.creature.${field}`)) return t(host, `character.creature.${field}`);
  if (field === "scores") return t(host, `ability.${key}`);
  if (field === "ranks" || field === "totals") {
    return t(host, `character.${field}.label`, { skill: form.targets[key] ?? key });
  }
  if (field !== "classes" && field !== "modifiers") return LABELS[field] && t(host, LABELS[field]);
  const place = Number(key);
  const name = field === "classes" ? form.classes[classes[place]?.class] : modifiers[place]?.source;
  const item = name || t(host, `character.${field}.item`, { number: place + 1 });
  const label = `character.${field}.${part}`;
  return host.lookup(label)
    ? t(host, "character.item-field", { item, field: t(host, label) })
    : item;
}

/**
 * @param {Host} host
 * @param {CharacterForm} form
 * @param {Pick<TypedCharacter, "classes" | "modifiers">} base
 * @param {Conflict} conflict
 */
export function describeConflict(host, form, base, { path, mine, theirs }) {
  /** @type {Record<string, Record<string, Text>>} */
  const choices = { race: form.races, class: form.classes, skill: form.targets };
  /** @type {(key: string, value: unknown) => unknown} */
  function named(key, value) {
    if (typeof value === "string") return say(host, choices[key]?.[value] ?? value);
    if (!value || typeof value !== "object") return value;
    return Object.entries(value).map(([part, each]) => named(part, each));
  }
  const last = path.split(".").at(-1) ?? "";
  const label = fieldName(host, form, base, path) || path;
  return { label, mine: named(last, mine), theirs: named(last, theirs) };
}
