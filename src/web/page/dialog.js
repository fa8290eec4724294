import { byId, inputById, redraw } from "viewer/dom.js";

/**
 * Resolves to what was typed, or to undefined if the reader has cancelled.
 * @param {string} text
 * @param {string} yes
 * @param {string} [value] Without it, there is nothing to type.
 * @param {(value: string) => string} [faultOf] Empty for a value that will do.
 * @returns {Promise<string | undefined>}
 */
export function askReader(text, yes, value, faultOf = () => "") {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  const input = Object.assign(inputById("dialog-input"), { value, hidden: value === undefined });
  redraw("dialog-text", text);
  redraw("dialog-yes", yes);
  redraw("dialog-fault");
  dialog.showModal();
  input.select();
  return new Promise((resolve) => {
    const agree = () => {
      const fault = faultOf(input.value.trim());
      redraw("dialog-fault", fault);
      if (!fault) {
        resolve(input.value.trim());
        dialog.close();
      }
    };
    byId("dialog-yes").onclick = agree;
    byId("dialog-no").onclick = () => dialog.close();
    input.onkeydown = (event) => {
      if (event.key === "Enter") {
        event.preventDefault(); // It would press the button that gets the focus back.
        agree();
      }
    };
    dialog.onclose = () => dialog.open || resolve(undefined);
  });
}
