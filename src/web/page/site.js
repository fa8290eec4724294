// What the build has learnt from the engine and from the manual: see ../contents.js.

// @ts-expect-error The build makes it.
import contents from "built:site.json";

/**
 * @typedef {object} Option
 * @property {string} key
 * @property {string} flag
 * @property {"toggle" | "value" | "list" | "set" | "argument" | "arguments"} shape
 * @property {string} value What it takes, such as "N" or "fifo|unordered".
 * @property {string} help
 */

/** @typedef {{name: string, summary: string, options: Option[]}} Command */
/** @typedef {{command: string} & Record<string, any>} Request */
/** @typedef {{name: string, summary: string, files: Record<string, string>, request: Request}} Example */
/** @typedef {{name: string, points: number, seconds?: number, request: Request}} Check */

/**
 * @typedef {object} Assignment
 * @property {string} title
 * @property {string} [description]
 * @property {Example} [starter]
 * @property {Record<string, string>} files That its checks name.
 * @property {Check[]} checks
 */

/**
 * @type {{
 *   commands: Command[],
 *   builtIns: {name: string, summary: string, source: string}[],
 *   starter: Example,
 *   mistake: Example,
 *   examples: Example[],
 *   tasks: Record<string, string>,
 *   builtInTasks: string[],
 *   assignment?: Assignment,
 *   parts: Record<string, string>,
 *   partBytes: number,
 * }}
 */
export const site = contents;
