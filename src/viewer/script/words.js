// Values and counts as people read them.

const thousands = new Intl.NumberFormat("en");
const ESCAPES = new Map([
  ["\n", "\\n"],
  ["\r", "\\r"],
  ["\t", "\\t"],
]);

// Text that needs no quotes: the name of a kind, or an integer too long for a trace to hold as one.
const BARE_TEXT = /^(?!(none|None|null|true|false)$)([A-Za-z_]\w*|-?[1-9]\d{15,})$/;

/** @param {number | string} count */
export function grouped(count) {
  return typeof count === "string" ? count : thousands.format(count);
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export function counted(count, one, many = `${one}s`) {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

/**
 * With control characters, and those that turn the text's direction, written as escapes.
 * @param {string} text
 */
export function printable(text) {
  return text.replace(
    /[\p{Cc}\p{Bidi_Control}]/gu,
    (letter) => ESCAPES.get(letter) ?? `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}

/**
 * @param {string} text
 * @param {number} most
 */
export function shortened(text, most) {
  return text.length <= most ? text : `${text.slice(0, Math.max(most - 1, 0))}…`;
}

/**
 * The named fields of a state. A state that is no record is one field.
 * @param {unknown} value
 * @returns {Map<string, unknown>}
 */
export function fieldsOf(value) {
  if (value === undefined) {
    return new Map();
  }
  const isRecord = typeof value === "object" && value !== null && !Array.isArray(value);
  return new Map(isRecord ? Object.entries(value) : [["value", value]]);
}

/**
 * Such as "{id: 7, hops: 2}".
 * @param {unknown} value
 * @returns {string}
 */
export function spelled(value) {
  if (Array.isArray(value)) {
    return `[${value.map(spelled).join(", ")}]`;
  }
  if (typeof value === "object" && value !== null) {
    const fields = Object.entries(value).map(([name, field]) => `${name}: ${spelled(field)}`);
    return printable(`{${fields.join(", ")}}`);
  }
  if (typeof value === "string" && !BARE_TEXT.test(value)) {
    return printable(`"${value.replace(/["\\]/g, "\\$&")}"`);
  }
  return String(value ?? "none");
}

/**
 * A trace keeps no order of fields, so a name of a kind goes first, then the id, and flags last.
 * @param {[string, unknown]} field
 */
function prominence([name, value]) {
  if (typeof value === "string") {
    return 2;
  }
  return typeof value === "boolean" ? -1 : Number(name === "id");
}

/**
 * @param {[string, unknown]} field
 * @param {boolean} isAlone
 */
function briefField([name, value], isAlone) {
  if (typeof value === "boolean" || (value === null && !isAlone)) {
    return value ? name : "";
  }
  if (typeof value === "object" && value !== null && !Array.isArray(value)) {
    return `${name} ${brief(value)}`.trim();
  }
  return isAlone || prominence([name, value]) > 0 ? brief(value) : `${name[0]}=${brief(value)}`;
}

/**
 * Such as "probe 7 h=2", for a label in a picture.
 * @param {unknown} value
 * @returns {string}
 */
export function brief(value) {
  if (typeof value !== "object" || value === null) {
    return spelled(value);
  }
  if (Array.isArray(value)) {
    return `[${value.slice(0, 12).map(brief).join(" ")}]`;
  }
  const fields = Object.entries(value).sort((one, other) => prominence(other) - prominence(one));
  const words = fields.map((field) => briefField(field, fields.length === 1));
  return printable(words.filter(Boolean).join(" "));
}

/**
 * Drops whole words from the end of a brief. A word on its own is the id sooner than the kind.
 * @param {string} text
 * @param {number} most
 */
export function firstWords(text, most) {
  if (text.length <= most || text.includes("[")) {
    return shortened(text, most);
  }
  const kept = text.slice(0, Math.max(text.lastIndexOf(" ", most), 0));
  const id = text.split(" ").find((word) => /^\d+$/.test(word));
  return kept.includes(" ") ? kept : shortened(id ?? (kept || text), most);
}

/**
 * Such as "p0–p3".
 * @param {number} first
 * @param {number} last
 */
export function stretchName(first, last) {
  return first === last ? `p${first}` : `p${first}–p${last}`;
}

/**
 * Such as "a, b and c".
 * @param {string[]} items
 */
export function listed(items) {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}
