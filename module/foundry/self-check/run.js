// The lines of the self-check, and running them. Each gathers what it sees, and Python judges that.
//
// What a line returns may go in the report, so it holds no name, address or text of another's.
// Those are `aside`: shown in the window alone.
/** @import { Finding, Notice, SightingsInput } from "../../engine/bridge.js" */
/** @import { Watch } from "./patience.js" */
import { sayError } from "../../ui/wording.js";
import { host } from "../host.js";
import { engine } from "../settings.js";
import { tryCard } from "./card.js";
import { fetchFiles, startEngine } from "./hosting.js";
import { tryLink, tryWindow } from "./interface.js";
import { Silence, within } from "./patience.js";
import { listCommands, listKeys, listLinks } from "./rivals.js";
import { compareTotals } from "./totals.js";
import { reachByQuery, reachBySocket } from "./users.js";

/**
 * @typedef {object} Tools
 * @property {(what: unknown) => void} aside Show a text or an error, but keep it out of the report.
 * @property {(name: string) => number} numberFor The number that stands for a name in the report.
 * @property {(part: number) => void} progress How far a long line is, from 0 to 1.
 */
/** @typedef {Watch & Tools} Probe */
/** @typedef {keyof SightingsInput} LineId */
/**
 * @typedef {object} Line
 * @property {LineId} id
 * @property {Finding["standing"] | "waiting" | "running" | "unjudged"} standing
 * @property {number} done From 0 to 1.
 * @property {Finding[]} findings
 * @property {unknown} [seen] What was seen, if Python could not judge it.
 * @property {string[]} asides
 * @property {string[]} names By their numbers, which start at 1.
 */

/**
 * Each line's work, and how many seconds it may be silent.
 * @type {{[Id in LineId]-?: [(probe: Probe) => SightingsInput[Id] | Promise<SightingsInput[Id]>, number]}}
 */
const LINES = {
  engine: [startEngine, 40],
  files: [fetchFiles, 20],
  card: [tryCard, 8],
  window: [tryWindow, 10],
  link: [tryLink, 8],
  links: [listLinks, 8],
  commands: [listCommands, 8],
  keys: [listKeys, 8],
  socket: [reachBySocket, 10],
  query: [reachByQuery, 10],
  totals: [compareTotals, 30],
};
/** These run alone, since a download or a busy engine would make the others seem slow. */
const ALONE = ["engine", "files", "totals"];
const JUDGING_SECONDS = 30;

/** @returns {Line[]} */
export function newLines() {
  return /** @type {LineId[]} */ (Object.keys(LINES)).map((id) => ({
    id,
    standing: "waiting",
    done: 0,
    findings: [],
    asides: [],
    names: [],
  }));
}

/**
 * Fill in the lines. This never rejects.
 * @param {Line[]} lines
 * @param {AbortSignal} wanted
 * @param {() => void} changed
 */
export async function runLines(lines, wanted, changed) {
  /** @type {Promise<void>[]} */
  const begun = [];
  for (const line of lines) {
    const alone = ALONE.includes(line.id);
    if (alone) await Promise.all(begun);
    if (wanted.aborted) return;
    begun.push(runLine(line, wanted, changed));
    if (alone) await Promise.all(begun);
  }
  await Promise.all(begun);
}

/** @param {Line} line @param {AbortSignal} wanted @param {() => void} changed */
async function runLine(line, wanted, changed) {
  const [look, seconds] = LINES[line.id];
  const tools = toolsFor(line, changed);
  line.standing = "running";
  changed();
  try {
    const seen = await within(seconds, wanted, (watch) => look({ ...watch, ...tools }));
    Object.assign(line, await judged(line.id, seen, wanted, tools));
  } catch (error) {
    const notices = Object(error).findings ?? whyUnfinished(line.id, error, tools);
    line.standing = "fail";
    line.findings = notices.map((/** @type {Notice} */ notice) => ({ standing: "fail", notice }));
  }
  line.done = 1;
  changed();
}

/** @param {Line} line @param {() => void} changed @returns {Tools} */
function toolsFor(line, changed) {
  return {
    aside(what) {
      if (what instanceof Silence) return;
      const worded = Object(what).notice ? sayError(host, what) : (Object(what).message ?? what);
      const text = String(worded).slice(0, 300);
      if (text && !line.asides.includes(text)) line.asides.push(text);
    },
    numberFor: (name) => line.names.push(name),
    progress(part) {
      if (line.standing !== "running" || part - line.done < 0.02) return;
      line.done = Math.min(part, 0.99);
      changed();
    },
  };
}

/**
 * @param {LineId} id
 * @param {unknown} seen
 * @param {AbortSignal} wanted
 * @param {Tools} tools
 * @returns {Promise<Partial<Line>>}
 */
async function judged(id, seen, wanted, { aside }) {
  const notice = { code: "self-check.needs-engine", values: {} };
  /** @type {Finding[]} */
  const findings = seen ? [] : [{ standing: "skip", notice, about: null }];
  /** @type {Partial<Line>} */
  const unjudged = { standing: "unjudged", seen, findings };
  if (!seen || engine.state !== "ready") return unjudged;
  const judge = () => engine.call("self-check.judge", { seen: { [id]: seen } });
  try {
    return (await within(JUDGING_SECONDS, wanted, judge))[id];
  } catch (error) {
    aside(error);
    return unjudged;
  }
}

/** @param {LineId} id @param {unknown} error @param {Tools} tools @returns {Notice[]} */
function whyUnfinished(id, error, { aside }) {
  aside(error);
  const advice = { code: `self-check.lines.${id}.advice`, values: {} };
  if (error instanceof Silence) {
    return [{ code: "self-check.silent", values: { seconds: error.seconds, advice } }];
  }
  if (!game.socket.connected) return [{ code: "self-check.disconnected", values: {} }];
  return [{ code: "self-check.threw", values: { advice } }];
}
