// Reloads the page when the server has a newer version of the site.
"use strict";

(async () => {
  const RETRY_MS = 1000;
  const seen = document.currentScript?.dataset.version;
  for (;;) {
    // A browser allows a site only six connections, so a hidden tab holds none.
    if (document.hidden) {
      await new Promise((shown) => document.addEventListener("visibilitychange", shown, { once: true }));
    }
    const waiting = new AbortController();
    document.onvisibilitychange = () => waiting.abort();
    try {
      const answer = await fetch(`/.bestiary/version?${seen}`, { signal: waiting.signal });
      if (!answer.ok) throw new Error(answer.statusText);
      if ((await answer.text()) !== seen) return location.reload();
    } catch {
      // The server may only be restarting.
      await new Promise((later) => setTimeout(later, RETRY_MS));
    }
  }
})();
