// Gathers what the worker needs, from the WebAssembly build and from Pyodide.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { build } from "esbuild";

const PYODIDE = join(import.meta.dirname, "node_modules/pyodide");

/**
 * One script or style sheet, with all that it imports.
 * @param {string} entry
 * @param {Record<string, string>} made The texts of the imports named `built:NAME`.
 */
export async function bundled(entry, made = {}) {
  const { outputFiles } = await build({
    absWorkingDir: import.meta.dirname,
    entryPoints: [entry],
    alias: { viewer: "../viewer/script" },
    define: { "import.meta.url": '"blob:"' },
    bundle: true,
    minify: true,
    write: false,
    plugins: [
      {
        name: "built",
        setup(hooks) {
          hooks.onResolve({ filter: /^built:/ }, ({ path }) => ({ path, namespace: "built" }));
          hooks.onLoad({ filter: /./, namespace: "built" }, ({ path }) => ({
            contents: made[path.slice("built:".length)],
            loader: path.endsWith(".js") ? "js" : path.endsWith(".json") ? "json" : "text",
          }));
        },
      },
    ],
  });
  return outputFiles[0].text;
}

/** @param {string} built The folder of the WebAssembly build. */
export async function gatherParts(built) {
  const library = join(built, "library.zip");
  const packer = join(import.meta.dirname, "pack_python.py");
  execFileSync("python3", [packer, join(PYODIDE, "python_stdlib.zip"), library]);
  const glue = readFileSync(join(built, "engine.js"), "utf8");
  const prelude = readFileSync(join(import.meta.dirname, "worker/prelude.py"), "utf8");
  const script = await bundled("worker/main.js", { "engine.js": glue, "prelude.txt": prelude });
  return {
    worker: Buffer.from(`${readFileSync(join(PYODIDE, "pyodide.asm.js"))};\n${script}`),
    engine: readFileSync(join(built, "engine.wasm")),
    python: readFileSync(join(PYODIDE, "pyodide.asm.wasm")),
    library: readFileSync(library),
    bridge: readFileSync(join(built, "bridge.wasm")),
  };
}
