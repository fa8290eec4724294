// Making elements. Strings only ever become text nodes and attribute values.

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/** @param {Child[]} children */
function present(children) {
  return children.filter((child) => child !== false && child !== undefined);
}

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) {
      element.setAttribute(name, String(value));
    }
  }
  element.append(...present(children));
  return element;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A button, disabled if it has no action. Its id lets it keep the focus when it is redrawn.
 * @param {Attributes & {id: string}} attributes
 * @param {(() => void) | false} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const made = html("button", { type: "button", disabled: !action, ...attributes }, ...children);
  made.onclick = action || null;
  return made;
}

/**
 * Shows the short form, and the whole after a click.
 * @param {Child[]} short
 * @param {Child[]} whole
 * @param {string} [id] Lets it stay open when it is redrawn.
 */
export function folded(short, whole, id) {
  return html(
    "details",
    { id },
    html("summary", { title: "Show all, or less" }, html("span", {}, ...short)),
    html("span", {}, ...whole),
  );
}

/**
 * With what stands between backquotes as code.
 * @param {string} text
 */
export function withCode(text) {
  return text.split(/`([^`]+)`/).map((part, at) => (at % 2 ? html("code", {}, part) : part));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @param {string} id
 * @param {Child[]} children
 */
export function redraw(id, ...children) {
  const focused = document.activeElement;
  const unfolded = byId(id).querySelectorAll("details[open][id]");
  byId(id).replaceChildren(...present(children));
  unfolded.forEach((old) => document.getElementById(old.id)?.setAttribute("open", ""));
  if (focused?.id && !focused.isConnected) {
    document.getElementById(focused.id)?.focus({ preventScroll: true });
  }
}

/**
 * Joins the class names whose condition holds.
 * @param {Record<string, unknown>} conditions
 */
export function classNames(conditions) {
  return Object.keys(conditions)
    .filter((name) => conditions[name])
    .join(" ");
}
