// Light or dark. The page starts as the system is set, unless the reader has chosen otherwise.

const KEY = "ringbound-theme";
const { style } = document.documentElement;

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // A browser may deny a page its storage. The choice then lasts until the page is closed.
  }
}

withStorage((storage) => (style.colorScheme = storage.getItem(KEY) ?? ""));

export function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (style.colorScheme || system) === "dark" ? "light" : "dark";
  style.colorScheme = theme;
  withStorage((storage) =>
    theme === system ? storage.removeItem(KEY) : storage.setItem(KEY, theme),
  );
}
