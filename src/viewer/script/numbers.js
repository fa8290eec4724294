/**
 * @param {number} value
 * @param {number} least Wins if it is above `most`.
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/**
 * @param {number} value
 * @param {number} size
 */
export function modulo(value, size) {
  return ((value % size) + size) % size;
}

/**
 * The integers from `from` up to, and without, `to`.
 * @param {number} from
 * @param {number} to
 * @param {number} stride
 */
export function range(from, to, stride = 1) {
  return Array.from({ length: Math.ceil((to - from) / stride) }, (_, at) => from + at * stride);
}

/**
 * The least of 1, 2, 5, 10, 20 and so on that is no less than `least`.
 * @param {number} least
 */
export function roundStride(least) {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/**
 * @param {number} part
 * @param {number} whole
 */
export function percent(part, whole) {
  return `${(100 * part) / Math.max(whole, 1)}%`;
}
