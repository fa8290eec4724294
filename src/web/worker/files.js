// The engine and each Python have an Emscripten file system of their own, in memory.

/** @typedef {Record<string, string | Uint8Array>} Files By path. */

/**
 * @param {any} FS
 * @param {Files} files
 */
export function writeFiles(FS, files) {
  for (const [path, bytes] of Object.entries(files)) {
    const whole = path.startsWith("/") ? path : `${FS.cwd()}/${path}`;
    FS.mkdirTree(whole.slice(0, whole.lastIndexOf("/")));
    FS.writeFile(whole, bytes);
  }
}

/**
 * The paths of all the files under the working folder.
 * @param {any} FS
 * @returns {string[]}
 */
export function listFiles(FS, folder = "") {
  return FS.readdir(`./${folder}`)
    .filter((/** @type {string} */ name) => name !== "." && name !== "..")
    .flatMap((/** @type {string} */ name) => {
      const path = folder + name;
      return FS.isDir(FS.lstat(path).mode) ? listFiles(FS, `${path}/`) : [path];
    });
}

/**
 * Makes this the working folder, with these files alone.
 * @param {any} FS
 * @param {string} folder
 * @param {Files} files
 */
export function enterFolder(FS, folder, files) {
  FS.mkdirTree(folder);
  FS.chdir(folder);
  listFiles(FS).forEach((path) => FS.unlink(path));
  writeFiles(FS, files);
}

/**
 * Hands on what is written to an open descriptor. There is nothing to read from it.
 * @param {any} FS
 * @param {number} descriptor
 * @param {(bytes: Uint8Array) => void} write
 */
export function redirect(FS, descriptor, write) {
  Object.assign(FS.getStream(descriptor), {
    tty: undefined,
    stream_ops: {
      read: () => 0,
      /** @type {(stream: unknown, heap: Int8Array, at: number, size: number) => number} */
      write(_, heap, at, size) {
        write(new Uint8Array(heap.buffer, heap.byteOffset + at, size));
        return size;
      },
    },
  });
}
