// The only way from the page to the game. A host with no server gives this module's name to its own.

/**
 * Rejects if no answer comes. Any request may then be sent again.
 * @param {object} request
 * @returns {Promise<any>}
 */
export async function send(request) {
  return (await fetch("ask", { method: "POST", body: JSON.stringify(request) })).json();
}
