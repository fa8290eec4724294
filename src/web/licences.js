// The notices that must go with the other people's code in the site.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const CONDA_PACKAGES = [
  "cli11",
  "emscripten",
  "fmt",
  "libboost-headers",
  "nlohmann_json",
  "python",
  "tomlplusplus",
  "xxhash",
];
const PYODIDE =
  "Pyodide is under the Mozilla Public License 2.0, https://mozilla.org/MPL/2.0/.\n" +
  "Its source is at https://github.com/pyodide/pyodide.\n";

/** @param {string} folder */
function noticesIn(folder) {
  const names = readdirSync(folder).filter((name) => /^licen[sc]e/i.test(name));
  return names.map((name) => readFileSync(join(folder, name), "utf8")).join("\n");
}

/** @param {string[]} path */
function readJson(...path) {
  return JSON.parse(readFileSync(join(...path), "utf8"));
}

/** @param {string} built The folder that has tools/ and sources/. */
export function licences(built) {
  const web = import.meta.dirname;
  const records = join(built, "tools/conda-meta");
  const conda = CONDA_PACKAGES.map((name) => {
    const record = readdirSync(records).find((each) => new RegExp(`^${name}-\\d`).test(each));
    const { extracted_package_dir: folder } = readJson(records, String(record));
    return [name, noticesIn(join(folder, "info/licenses"))];
  });
  const editor = Object.keys(readJson(web, "package-lock.json").packages)
    .filter((path) => /codemirror|lezer|marijn|crelt|style-mod|w3c-keyname/.test(path))
    .map((path) => [path.replace("node_modules/", ""), noticesIn(join(web, path))]);
  return [
    ["ringbound", noticesIn(join(web, "../.."))],
    ["Pyodide", PYODIDE],
    ...["abseil", "muparser"].map((name) => [name, noticesIn(join(built, "sources", name))]),
    ...conda,
    ...editor,
  ]
    .map(([name, text]) => `==== ${name} ====\n\n${text}`)
    .join("\n\n");
}
