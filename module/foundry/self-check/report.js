// The self-check in words, for its window and for the report that is copied.
/** @import { Line } from "./run.js" */
import { say, t } from "../../ui/wording.js";
import { host } from "../host.js";
import { book } from "../settings.js";

/** @param {Line[]} lines */
export function summary(lines) {
  /** @param {Line["standing"][]} standings */
  const count = (...standings) => lines.filter((line) => standings.includes(line.standing)).length;
  return t(host, "self-check.summary", {
    passed: count("pass"),
    warned: count("warn"),
    failed: count("fail"),
    untried: count("skip", "unjudged"),
  });
}

/**
 * What a line saw, as rows of names and values, for when there is no engine to judge it.
 * @param {unknown} seen
 * @returns {string[]}
 */
export function rawRows(seen) {
  const isTable = (/** @type {unknown} */ value) =>
    Array.isArray(value) && typeof value[0] === "object";
  const entries = Object.entries(seen ?? {});
  const plain = entries
    .filter(([, value]) => !isTable(value))
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  const rows = entries.flatMap(([, value]) => (isTable(value) ? value.flatMap(rawRows) : []));
  return plain.length ? [...rows, plain.join(", ")] : rows;
}

function surroundings() {
  return t(host, "self-check.surroundings", {
    version: BUILD_VERSION,
    foundry: game.version,
    system: `${game.system.id} ${game.system.version}`,
    game: book().game || "?",
    modules: game.modules.filter((each) => each.active).length,
    protocol: location.protocol.slice(0, -1),
    secure: t(host, isSecureContext ? "self-check.secure" : "self-check.insecure"),
    browser: navigator.userAgent,
  });
}

/** It leaves out each line's `asides` and `names`. @param {Line[]} lines */
export function reportOf(lines) {
  const blocks = lines.flatMap(({ id, standing, findings, seen }) => [
    `[${t(host, `self-check.standing.${standing}`)}] ${t(host, `self-check.lines.${id}.name`)}`,
    ...[...findings.map(({ notice }) => say(host, notice)), ...rawRows(seen)].map(
      (text) => `  ${text}`,
    ),
  ]);
  return [surroundings(), summary(lines), "", ...blocks].join("\n");
}
