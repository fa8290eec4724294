// Has the engine check an assignment, and gathers what the page needs of it. All that is gathered
// is published, so nothing else in its folder, such as a model answer, may be among it.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** @import {Session} from "./page/session.js" */
/** @import {Assignment} from "./page/site.js" */

// Where its files lie for the engine, apart from the student's.
const PLACE = "assignment";

/**
 * @param {string} file
 * @param {Session} session
 * @returns {Promise<Assignment>}
 */
export async function assignmentIn(file, session) {
  const onDisk = (/** @type {string} */ path) => join(dirname(file), path.slice(PLACE.length));
  const read = (/** @type {string} */ path) => readFileSync(onDisk(path), "utf8");
  const isFile = (/** @type {string} */ path) =>
    path.length < 255 && statSync(onDisk(path), { throwIfNoEntry: false })?.isFile();

  /** With the neighbours that they import. @param {string[]} paths */
  function withImports(paths) {
    const all = new Set(paths);
    for (const path of all) {
      const text = path.endsWith(".py") ? read(path) : "";
      const imports = [...text.matchAll(/^\s*(?:from (\w+)|import (.*))/gm)];
      const words = imports.flatMap(([, one, several]) => one ?? several.split(/\W+/));
      readdirSync(dirname(onDisk(path)))
        .filter((name) => name.endsWith(".py") && words.includes(name.slice(0, -3)))
        .forEach((name) => all.add(`${dirname(path)}/${name}`));
    }
    return Object.fromEntries([...all].map((path) => [path, read(path)]));
  }

  // The engine has no disk, so it gets every file that a text of the assignment may name.
  const own = `${PLACE}/${basename(file)}`;
  const texts = [...read(own).matchAll(/(?=["']@?([^"'\n]+)["'])/g)].map(
    ([, text]) => `${PLACE}/${text}`,
  );
  const { json } = await session.ask({
    folder: "/work",
    files: withImports([own, ...texts.filter(isFile)]),
    engine: { words: ["assignment", own] },
  });
  const { verdict, text, title, description, starter, files, checks } = JSON.parse(json);
  if (verdict !== "holds") {
    throw new Error(text.replaceAll(`${PLACE}/`, `${dirname(file)}/`));
  }
  if (starter && !starter.endsWith(".py")) {
    throw new Error(`${file}: on the site, the starter must be a Python file`);
  }
  return {
    title,
    description,
    checks,
    files: withImports(files.filter((/** @type {string} */ path) => path !== starter)),
    starter: starter && {
      name: basename(starter),
      summary: "The assignment's starter.",
      files: { [basename(starter)]: read(starter) },
      request: { command: "verify", n: 5 },
    },
  };
}
