// The last step of src/web/build:  write_site.js WASM_BUILD FOLDER [ASSIGNMENT]

import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { assignmentIn } from "./assignment.js";
import { contentsOf } from "./contents.js";
import { licences } from "./licences.js";
import { sessionsOf } from "./node_session.js";
import { bundled, gatherParts } from "./parts.js";

const HASHED = /^\w+-[0-9a-f]{12}\.\w+$/;

const [built, folder, assignmentFile] = process.argv.slice(2);
/** @type {Map<string, string | Uint8Array>} */
const files = new Map();

/**
 * Returns its name, which changes with its contents, so that no cache can hold a stale one.
 * @param {string} name
 * @param {string | Uint8Array} bytes
 */
function add(name, bytes) {
  const hashed = name.replace(
    ".",
    `-${createHash("sha256").update(bytes).digest("hex").slice(0, 12)}.`,
  );
  files.set(hashed, bytes);
  return hashed;
}

/** @param {string} name */
function pageFile(name) {
  return readFileSync(join(import.meta.dirname, "page", name), "utf8");
}

/** @param {Error} mistake */
function refuse({ message }) {
  console.error(message.trim());
  process.exit(2);
}

const parts = await gatherParts(built);
const session = (await sessionsOf(parts))();
const contents = {
  ...(await contentsOf(session)),
  assignment: assignmentFile && (await assignmentIn(assignmentFile, session).catch(refuse)),
};
session.end();

// Not .gz, which some hosts would unpack on the way.
const packed = Object.entries(parts).map(([part, bytes]) => [
  part,
  add(`${part}.bin`, gzipSync(bytes)),
]);
const partBytes = [...files.values()].reduce((sum, bytes) => sum + bytes.length, 0);
const script = await bundled("page/main.js", {
  "site.json": JSON.stringify({ ...contents, parts: Object.fromEntries(packed), partBytes }),
  "sandbox.txt": await bundled("page/sandbox.js"),
  "play_link.txt": pageFile("play_link.js"),
});
const front = pageFile("index.html")
  .replace("site.css", add("site.css", await bundled("page/site.css")))
  .replace("site.js", add("site.js", script))
  .replace("licences.txt", add("licences.txt", licences(join(built, ".."))));
// With the front page in it, so that a browser takes it anew whenever that has changed.
const serviceWorker = await bundled("page/service_worker.js", {
  "names.json": JSON.stringify([...files.keys()]),
});
files.set(
  "service_worker.js",
  `${serviceWorker}// ${createHash("sha256").update(front).digest("hex")}\n`,
);
files.set("index.html", front);

mkdirSync(folder, { recursive: true });
const older = readdirSync(folder).filter((name) => HASHED.test(name) && !files.has(name));
files.forEach((bytes, name) => writeFileSync(join(folder, name), bytes));
older.forEach((name) => rmSync(join(folder, name)));
console.log(`wrote the site to ${folder}. To try it: python3 -m http.server -d ${folder}`);
