// What one tab remembers through a reload. A browser may refuse it that storage.

const KEY = `ringbound play ${location.pathname}`;

/** @returns {Record<string, any>} */
export function recall() {
  try {
    return JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {object} session */
export function remember(session) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(session));
  } catch {
    // The page works as before until it is reloaded.
  }
}
