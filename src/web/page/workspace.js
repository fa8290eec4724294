// The reader's files, which of them is the algorithm, and the question that goes with it.

import { blankQuestion, checkedQuestion, questionOf, RIVALS, wordsOf } from "./question.js";
import { site } from "./site.js";
import { Shelf } from "./storage.js";

/** @import {Bundle} from "./link.js" */
/** @import {Example} from "./site.js" */

export const LARGEST_FILE = 2 ** 20;

/**
 * Empty if a file may have this name.
 * @param {string} name
 */
export function faultOfName(name) {
  if (/\.(cpp|cc|cxx)$/i.test(name)) {
    return "C++ files need a compiler, which the browser does not have. Write the algorithm in Python, or install ringbound.";
  }
  const isPlain = name
    .split("/")
    .every((part) => /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_ .()+-]*$/u.test(part));
  return isPlain && name.length <= 100 && name !== "__proto__"
    ? ""
    : "A name has up to 100 letters, digits, spaces and the signs _ . ( ) + -, such as mine.py.";
}

/** @param {string} name */
export function builtInNamed(name) {
  return site.builtIns.find((builtIn) => builtIn.name === name);
}

/** The name in a word such as @ids.txt or mine.py::Lcr. @param {string} word */
function fileIn(word) {
  return word.replace(/^@|::\w+$/g, "");
}

export class Workspace {
  algorithm = "";
  /** The file in the editor. */
  shown = "";
  question = blankQuestion();
  /** @type {Map<string, string> | undefined} While a link is open, its files alone exist. */
  linked;
  /** @type {(text: string) => void} */
  warn = () => {};
  onChange = () => {};
  #files = new Shelf("file");
  #questions = new Shelf("question");
  /** This tab's choice, and that of the last tab. */
  #choices = [new Shelf("choice", () => sessionStorage), new Shelf("choice")];
  /** @type {Map<string, string>} The files in use, as this tab has last seen them. */
  #seen = new Map();

  constructor() {
    this.#files.watch(() => this.onChange());
  }

  /** Opens what was open last, or else the starter. */
  resume() {
    this.linked = undefined;
    const last = this.#choices.map((shelf) => shelf.get("algorithm") ?? "");
    const name = [...last, ...this.#files.names()].find(
      (each) => builtInNamed(each) || this.#files.get(each) !== undefined,
    );
    if (name) {
      this.choose(name);
    } else {
      this.addExample(site.assignment?.starter ?? site.starter);
    }
  }

  get hasUnkeptFiles() {
    return this.#files.unkept.size > 0;
  }

  names() {
    return this.linked ? [...this.linked.keys()] : this.#files.names();
  }

  /**
   * A file that another tab has deleted stays open here, and is kept again if it is edited.
   * @param {string} name
   */
  read(name) {
    if (this.linked) {
      return this.linked.get(name);
    }
    const text = this.#files.get(name) ?? this.#seen.get(name);
    if (text !== undefined && (name === this.shown || name === this.algorithm)) {
      this.#seen.set(name, text);
    }
    return text;
  }

  /**
   * @param {string} before What the editor held.
   * @param {string} text
   */
  edit(before, text) {
    this.keepLinked();
    const kept = this.#files.get(this.shown);
    this.#files.set(this.shown, text);
    if (kept !== undefined && kept !== before && kept !== text) {
      const copy = this.add(this.shown, kept);
      this.warn(`Another tab has changed ${this.shown} too. Its text is kept as ${copy}.`);
    }
    this.onChange();
  }

  /**
   * It replaces nothing, and returns the name that the file has got.
   * @param {string} wanted
   * @param {string} given
   */
  add(wanted, given) {
    const text = given.replace(/\r\n?/g, "\n"); // As the editor would have it.
    let name = wanted;
    for (let copy = 2; (this.#files.get(name) ?? text) !== text || builtInNamed(name); copy++) {
      name = wanted.replace(/(\.[^./]*)?$/, `_${copy}$1`);
    }
    this.#files.set(name, text);
    return name;
  }

  /** @param {string} algorithm */
  choose(algorithm) {
    this.algorithm = this.shown = algorithm;
    if (!this.linked) {
      this.question = checkedQuestion(JSON.parse(this.#questions.get(algorithm) ?? "null"));
    }
    this.noteChange();
  }

  /** Call it after the question or the shown file is changed. */
  noteChange() {
    if (!this.linked) {
      this.#questions.set(this.algorithm, JSON.stringify(this.question));
      this.#choices.forEach((shelf) => shelf.set("algorithm", this.algorithm));
    }
    this.onChange();
  }

  /** @param {Example} example */
  addExample({ name, files, request }) {
    this.#hold({ algorithm: name, files, question: questionOf(request) });
    this.keepLinked();
  }

  /** @param {Bundle} bundle */
  openLink(bundle) {
    this.#hold(bundle);
    this.onChange();
  }

  keepLinked() {
    const { linked } = this;
    if (linked) {
      this.linked = undefined;
      this.#dropMentionsOf(this.#files.names().filter((name) => !linked.has(name)));
      // All at once, since one file's new name may be the old name of another.
      this.#follow(new Map([...linked].map(([name, text]) => [name, this.add(name, text)])));
    }
  }

  /** @param {string} name Which no file has. */
  renameShown(name) {
    const old = this.shown;
    const text = this.read(old) ?? "";
    this.#files.set(name, text);
    if (this.#files.unkept.has(name) && !this.#files.unkept.has(old)) {
      this.#files.delete(name);
      this.warn("The browser has no room to rename the file. Delete another one first.");
      return;
    }
    this.#forget(old);
    this.#follow(new Map([[old, name]]));
  }

  deleteShown() {
    this.#forget(this.shown);
    if (this.shown === this.algorithm) {
      this.resume();
      return;
    }
    if (this.question.options.task === this.shown) {
      delete this.question.options.task;
    }
    this.shown = this.algorithm;
    this.noteChange();
  }

  words() {
    return wordsOf(this.algorithm, this.question);
  }

  /** The other files that the algorithm or the task seems to import, to be offered as helpers. */
  importedFiles() {
    const { options, helpers } = this.question;
    const users = [this.algorithm, String(options.task), ...helpers];
    const lines = users.flatMap((name) => this.read(name)?.match(/^.*\bimport\b.*/gm) ?? []);
    const words = new Set(lines.join(" ").match(/[\p{L}\p{N}_]+/gu));
    const moduleOf = (/** @type {string} */ name) => name.match(/([^/]+)\.py$/)?.[1] ?? "";
    return this.names().filter(
      (name) => name !== this.algorithm && name !== options.task && words.has(moduleOf(name)),
    );
  }

  /**
   * All that the engine gets to see: the files that the command line names, and the helpers that
   * the reader has allowed.
   * @param {string[]} words
   * @returns {Record<string, string>}
   */
  filesFor(words) {
    const written = ["--trace", "--plot", "--csv"];
    const named = words.filter((_, at) => !written.includes(words[at - 1])).map(fileIn);
    const helpers = this.importedFiles().filter((name) => this.question.helpers.includes(name));
    const files = [...named, ...helpers].map((name) => [name, this.read(name)]);
    return Object.fromEntries(files.filter(([, text]) => text !== undefined));
  }

  /** @param {Bundle} bundle */
  #hold({ algorithm, question, files }) {
    const plain = (/** @type {string} */ text) => text.replace(/\r\n?/g, "\n");
    this.linked = new Map(Object.entries(files).map(([name, text]) => [name, plain(text)]));
    this.algorithm = this.shown = algorithm;
    this.question = question;
  }

  /**
   * So that a link's question cannot hand its code a file that it did not bring.
   * @param {string[]} names
   */
  #dropMentionsOf(names) {
    const { options, helpers } = this.question;
    this.question.helpers = helpers.filter((name) => !names.includes(name));
    for (const [key, value] of Object.entries(options)) {
      const words = [String(value).trim(), ...String(value).split(/\s+/)];
      if (words.some((word) => names.includes(fileIn(word)))) {
        delete options[key];
      }
    }
  }

  /** @param {string} name */
  #forget(name) {
    this.#files.delete(name);
    this.#questions.delete(name);
    this.#seen.delete(name);
  }

  /** @param {Map<string, string>} newNames */
  #follow(newNames) {
    const renamed = (/** @type {string} */ name) => newNames.get(name) ?? name;
    const { options, helpers } = this.question;
    [this.algorithm, this.shown] = [this.algorithm, this.shown].map(renamed);
    this.question.helpers = helpers.map(renamed);
    for (const [key, value] of Object.entries(options)) {
      if (value !== true) {
        options[key] = key === RIVALS ? value.replace(/\S+/g, renamed) : renamed(value);
      }
    }
    this.noteChange();
  }
}
