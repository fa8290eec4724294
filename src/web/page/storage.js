// What the browser keeps for this site. Each site on a host has its own keys.

const PREFIX = `ringbound ${new URL(".", location.href).pathname} `;

/** One kind of text, by name. What the browser refuses to keep lasts until the page is closed. */
export class Shelf {
  /** @type {Map<string, string>} */
  unkept = new Map();
  #prefix;
  #storage;

  /**
   * @param {string} kind
   * @param {() => Storage} storage Even to name it may throw.
   */
  constructor(kind, storage = () => localStorage) {
    this.#prefix = `${PREFIX}${kind} `;
    this.#storage = storage;
  }

  names() {
    const keys = this.#attempt(Object.keys) ?? [];
    const own = keys.filter((key) => key.startsWith(this.#prefix));
    const kept = own.map((key) => key.slice(this.#prefix.length));
    return [...new Set([...kept, ...this.unkept.keys()])].sort();
  }

  /** @param {string} name */
  get(name) {
    const kept = this.#attempt((storage) => storage.getItem(this.#prefix + name));
    return this.unkept.get(name) ?? kept ?? undefined;
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  set(name, text) {
    this.unkept.set(name, text);
    this.#attempt((storage) => {
      storage.setItem(this.#prefix + name, text);
      this.unkept.delete(name);
    });
  }

  /** @param {string} name */
  delete(name) {
    this.unkept.delete(name);
    this.#attempt((storage) => storage.removeItem(this.#prefix + name));
  }

  /** @param {() => void} notice Called when another tab has changed something here. */
  watch(notice) {
    addEventListener("storage", ({ key }) => (key?.startsWith(this.#prefix) ?? true) && notice());
  }

  /**
   * @template Result
   * @param {(storage: Storage) => Result} use
   */
  #attempt(use) {
    try {
      return use(this.#storage());
    } catch {
      return undefined;
    }
  }
}
