// A question as the form holds it, and the command line that it stands for.

import { site } from "./site.js";

/** @import {Command, Option, Request} from "./site.js" */

/**
 * @typedef {object} Question
 * @property {string} command
 * @property {Record<string, string>} sizes -n, for each command.
 * @property {Record<string, string | true>} options The rest by key, for all commands alike.
 * @property {string[]} helpers The other files that the algorithm may import.
 */

/** The plain buttons: the command, its words and its first size. */
export const BUTTONS = [
  ["verify", "Is it correct?", "5"],
  ["prove", "Correct for every n?", ""],
  ["worst", "Its worst case", "5"],
  ["expect", "Its expected cost", "4"],
  ["adversary", "What the proof does to it", "16"],
  ["run", "Show one execution", "5"],
  ["play", "Play it yourself", "4"],
  ["sweep", "Plot its growth", "4..256"],
];

/** Further algorithms, for a command that takes several. */
export const RIVALS = "rivals";

// Past this, a trace costs more than its question, and is too large to read.
const LARGEST_TRACED = 4096;
const TRACE_LIMIT = "20M";
const NOT_FOR_THE_BROWSER = ["new", "grade"];
const NO_USE_HERE = ["json", "threads", "port", "no_browser", "shard"];

/** Those that ask about an algorithm. */
export const commands = site.commands.filter(
  ({ name, options }) =>
    !NOT_FOR_THE_BROWSER.includes(name) &&
    options.some(({ key, shape }) => key === "algorithm" && shape.startsWith("argument")),
);

/** @param {string} name */
export function commandNamed(name) {
  return /** @type {Command} */ (commands.find((command) => command.name === name));
}

/**
 * Its options besides the algorithm.
 * @param {string} command
 * @returns {Option[]}
 */
export function optionsOf(command) {
  return commandNamed(command)
    .options.filter(({ key, shape }) => shape !== "argument" && !NO_USE_HERE.includes(key))
    .map((option) =>
      option.shape === "arguments"
        ? { ...option, key: RIVALS, flag: "compare with", help: "More algorithms, such as lcr hs" }
        : option,
    );
}

/** @returns {Question} */
export function blankQuestion() {
  return { command: "verify", sizes: {}, options: {}, helpers: [] };
}

/** @param {Request} request */
export function questionOf({ command, n, ...keys }) {
  const question = { ...blankQuestion(), command };
  question.sizes[command] = String(n ?? "");
  for (const { key, shape } of optionsOf(command)) {
    const value = keys[key];
    if (value !== undefined && value !== null && value !== false) {
      const pairs = () => Object.entries(value).map((pair) => pair.join("="));
      const items = Array.isArray(value) ? value : value instanceof Object ? pairs() : [value];
      question.options[key] = value === true || items.join(shape === "set" ? " " : ",");
    }
  }
  return question;
}

/**
 * What is of use in something that was stored, or came in a link.
 * @param {any} data
 * @returns {Question}
 */
export function checkedQuestion(data) {
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  /** @type {(all: any, isRight: (value: unknown) => boolean) => any} */
  const only = (all, isRight) =>
    Object.fromEntries(Object.entries(all ?? {}).filter(([, value]) => isRight(value)));
  return {
    command: commandNamed(data?.command)?.name ?? "verify",
    sizes: only(data?.sizes, isText),
    options: only(data?.options, (value) => isText(value) || value === true),
    helpers: Object.values(only(data?.helpers, isText)),
  };
}

/**
 * Whether another option says how many processes there are.
 * @param {Question} question
 * @param {string} command
 */
export function fixesSize({ options }, command) {
  const given = (/** @type {string} */ wanted) =>
    optionsOf(command).some(({ key }) => key === wanted) ? String(options[wanted] ?? "") : "";
  // A family, such as `star`, is a plain word.
  const graphHasSize = /[^a-z]/.test(given("graph"));
  return ["ids", "id_set", "from"].some(given) || graphHasSize || given("proof") === "two-generals";
}

/**
 * @param {Question} question
 * @param {string} command
 */
export function sizeOf(question, command) {
  return question.sizes[command] ?? BUTTONS.find(([name]) => name === command)?.[2] ?? "5";
}

/**
 * The flags that are set, but that this command does not take.
 * @param {Question} question
 */
export function flagsLeftOut({ command, options }) {
  const taken = optionsOf(command).map(({ key }) => key);
  // These two choose among questions, and say nothing of the model.
  return Object.keys(options)
    .filter((key) => ![...taken, RIVALS, "proof"].includes(key))
    .map((key) => `--${key.replaceAll("_", "-")}`);
}

/**
 * @param {Option} option
 * @param {string | true} value
 */
function flagWords({ flag, shape }, value) {
  const name = /** @type {string} */ (flag.split(",").at(-1));
  if (shape === "toggle") {
    return [name];
  }
  const text = String(value).trim();
  const items = shape === "set" || shape === "arguments" ? text.split(/\s+/) : [text];
  if (shape === "arguments") {
    return items;
  }
  return items.flatMap((item) => (item.startsWith("-") ? [`${name}=${item}`] : [name, item]));
}

/**
 * The keys of a request that ask for a trace, where that is worth it.
 * @param {string} command
 * @param {string} sizes
 * @returns {Record<string, string>}
 */
export function tracingKeys(command, sizes) {
  const isSmall = (sizes.match(/\d+/g) ?? []).every((size) => Number(size) <= LARGEST_TRACED);
  const takesOne = optionsOf(command).some(({ key }) => key === "trace");
  return isSmall && takesOne ? { trace: "trace.json", trace_limit: TRACE_LIMIT } : {};
}

/**
 * What follows `ringbound`. It asks for what the page will show: a trace, or a plot.
 * @param {string} algorithm
 * @param {Question} question
 */
export function wordsOf(algorithm, question) {
  const { command, options } = question;
  const n = fixesSize(question, command) ? "" : sizeOf(question, command);
  const shown = options.trace ? {} : tracingKeys(command, n);
  if (command === "sweep") {
    Object.assign(shown, { plot: "plot.svg", csv: "rows.csv" });
  }
  /** @type {Question["options"]} */
  const values = { ...shown, ...options, n };
  const rank = (/** @type {Option} */ { key }) =>
    key === RIVALS ? 0 : key === "n" ? 1 : key in shown ? 3 : 2;
  const given = optionsOf(command).filter(({ key }) => String(values[key] ?? "").trim());
  given.sort((first, second) => rank(first) - rank(second));
  return [command, algorithm, ...given.flatMap((option) => flagWords(option, values[option.key]))];
}

/** @param {string[]} words */
export function commandLine(words) {
  const quoted = (/** @type {string} */ word) =>
    /^[\w.,:=@/+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return ["ringbound", ...words.map(quoted)].join(" ");
}
