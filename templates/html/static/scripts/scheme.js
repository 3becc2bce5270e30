// The page is light or dark as the system is, until the reader chooses. This runs before the page is drawn.
"use strict";

{
  const KEY = "bestiary-scheme";
  const page = document.documentElement;

  /**
   * Browsers that block storage throw on any use of it. The choice then lasts for one page.
   * @param {(storage: Storage) => void} use
   */
  const withStorage = (use) => {
    try {
      use(localStorage);
    } catch (error) {
      if (!(error instanceof DOMException)) throw error;
    }
  };

  withStorage((storage) => {
    const chosen = storage.getItem(KEY);
    if (chosen) page.dataset.scheme = chosen;
  });

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.matches(".scheme"))) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    const chosen = (page.dataset.scheme ?? system) === "dark" ? "light" : "dark";
    page.dataset.scheme = chosen;
    withStorage((storage) => storage.setItem(KEY, chosen));
  });
}
