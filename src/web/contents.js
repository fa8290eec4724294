// What the page must know before its engine has loaded. The engine itself declares the commands
// and writes the starters, and the examples are the manual's, each with the question it asks there.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @import {Session} from "./page/session.js" */
/** @import {Example} from "./page/site.js" */

const ROOT = join(import.meta.dirname, "../..");
const EXAMPLES = join(ROOT, "docs/examples");

/** @param {string[]} path */
function read(...path) {
  return readFileSync(join(...path), "utf8");
}

/** @param {string} folder */
function programsIn(folder) {
  return readdirSync(folder).filter((name) => name.endsWith(".py"));
}

/**
 * @param {Session} session
 * @param {object} engine
 */
async function order(session, engine, folder = "/work", files = {}) {
  const { json, written } = await session.ask({ folder, files, engine });
  return { answer: JSON.parse(json), written };
}

/**
 * @param {Session} session
 * @param {string} name
 * @param {string} summary
 * @param {string[]} flags
 * @returns {Promise<Example>}
 */
async function starter(session, name, summary, ...flags) {
  const { written } = await order(session, { words: ["new", name, ...flags] });
  const files = { [name]: new TextDecoder().decode(written[name]) };
  return { name, summary, files, request: { command: "verify", n: 5 } };
}

/** @returns {Example} */
function tutorialsMistake() {
  const [, text] =
    read(ROOT, "docs/tutorial.md").match(/It has a bug\.\n\n```python\n([^]*?)```/) ?? [];
  if (!text) {
    throw new Error("docs/tutorial.md no longer has its algorithm with a bug");
  }
  const files = { "peterson.py": text };
  const summary = "Peterson's election, with a bug to find.";
  return { name: "peterson.py", summary, files, request: { command: "verify", n: 5 } };
}

/**
 * @param {Session} session
 * @param {string} name
 * @param {string[]} lines The manual's commands.
 * @returns {Promise<Example>}
 */
async function example(session, name, lines) {
  const own = lines.filter((line) => line.split(" ")[2] === `examples/${name}`);
  const line =
    own.find((each) => !each.includes("# exit")) ?? own[0] ?? `ringbound verify ${name} -n 4`;
  const words = (line.replace(/ +#.*/, "").match(/'[^']*'|\S+/g) ?? [])
    .slice(1)
    .map((word) => word.replaceAll("'", "").replace(/^examples\//, ""));
  const named = words.filter((word) => word.includes(".") && existsSync(join(EXAMPLES, word)));
  const files = Object.fromEntries(named.map((path) => [path, read(EXAMPLES, path)]));
  const summary = files[name].split("\n")[0].replace(/^# |"""/g, "");
  const { answer } = await order(session, { parse: words });
  return { name, summary, files, request: { ...answer, trace: undefined } };
}

/** @param {Session} session */
export async function contentsOf(session) {
  const pages = readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md"));
  const lines = pages.flatMap((page) => read(ROOT, "docs", page).match(/^ringbound .*/gm) ?? []);
  const examples = [await starter(session, "rules.py", "The starter, as handlers.", "--handlers")];
  for (const name of programsIn(EXAMPLES)) {
    examples.push(await example(session, name, lines));
  }
  const { commands } = (await order(session, { parse: ["--help", "--json"] })).answer;
  const { algorithms } = (await order(session, { words: ["list"] })).answer;
  return {
    commands,
    builtIns: algorithms.map((/** @type {any} */ { name, summary }) => ({
      name,
      summary,
      source: read(ROOT, "src/algorithms", `${name}.cpp`),
    })),
    starter: await starter(session, "mine.py", "The starter, a correct election to edit."),
    mistake: tutorialsMistake(),
    examples,
    tasks: Object.fromEntries(
      programsIn(join(EXAMPLES, "tasks")).map((name) => [
        `tasks/${name}`,
        read(EXAMPLES, "tasks", name),
      ]),
    ),
    builtInTasks: [
      "consensus",
      "coordinated-attack",
      ...programsIn(join(ROOT, "src/python/ringbound/_tasks")).map((name) =>
        name.slice(0, -3).replaceAll("_", "-"),
      ),
    ],
  };
}
