// A field, a message or an output. A long one is folded.

import { folded, html } from "viewer/dom.js";
import { shortened, spelled } from "viewer/words.js";

const MOST_LETTERS_UNFOLDED = 80;

/**
 * @param {string} text
 * @param {string} [id] With one, it stays unfolded from step to step.
 */
export function foldedText(text, id) {
  const whole = html("code", {}, text);
  return text.length > MOST_LETTERS_UNFOLDED
    ? folded([html("code", {}, shortened(text, MOST_LETTERS_UNFOLDED))], [whole], id)
    : whole;
}

/**
 * @param {unknown} value
 * @param {string} [id]
 */
export function valueOf(value, id) {
  return foldedText(spelled(value), id);
}
