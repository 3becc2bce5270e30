// This decides which listings match what was typed, and in what order.
"use strict";
/* exported Matching */

const Matching = (() => {
  /**
   * Unicode doesn't split these letters into a plain letter and a mark.
   * @type {Record<string, string>}
   */
  const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ς: "σ" };

  /**
   * Returns text without its case, accents and apostrophes.
   * @param {string} text
   */
  const fold = (text) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[\p{M}'‘’ʼ`]/gu, "")
      .replace(/[ßæœøłđðþıς]/g, (letter) => PLAIN[letter])
      .replace(/[-‐–—]/g, " ");

  /** @param {string} query */
  const wordsOf = (query) => fold(query).split(/\s+/).filter(Boolean);

  const RANKS = { name: 0, nameStart: 1, wordStart: 2, inName: 3, labels: 4, text: 5 };

  /**
   * @param {Listing["folded"]} folded
   * @param {string[]} words
   * @param {string} phrase
   * @returns {number | null} It is `null` unless every word is found.
   */
  function rank({ name, labels, text }, words, phrase) {
    let worst = RANKS.inName;
    for (const word of words) {
      if (name.includes(word)) continue;
      if (labels.includes(word)) worst = Math.max(worst, RANKS.labels);
      else if (text.includes(word)) worst = RANKS.text;
      else return null;
    }
    if (worst > RANKS.inName) return worst;
    if (name.startsWith(phrase)) return name === phrase ? RANKS.name : RANKS.nameStart;
    return name.includes(` ${phrase}`) ? RANKS.wordStart : RANKS.inName;
  }

  return {
    fold,

    /**
     * Returns the matches, best first, and otherwise in the order given.
     * @param {Listing[]} listings
     * @param {string} query
     */
    search(listings, query) {
      const words = wordsOf(query);
      if (!words.length) return listings;
      const phrase = words.join(" ");
      const ranked = Object.values(RANKS).map(() => /** @type {Listing[]} */ ([]));
      for (const listing of listings) {
        const found = rank(listing.folded, words, phrase);
        if (found !== null) ranked[found].push(listing);
      }
      return /** @type {Listing[]} */ ([]).concat(...ranked);
    },

    /**
     * Returns a line that shows why a listing matched, when its name doesn't.
     * @param {Listing} listing
     * @param {string} query
     */
    excerpt(listing, query) {
      const word = wordsOf(query).find((word) => !listing.folded.name.includes(word));
      if (!word) return listing.id ? listing.traits.join(", ") : listing.text;
      const label = [...listing.traits, ...listing.abilities, ...listing.tags].find((label) =>
        fold(label).includes(word),
      );
      const index = listing.folded.text.indexOf(word);
      if (label || index < 0) return label ?? "";
      const start = index < 30 ? 0 : listing.text.lastIndexOf(" ", index - 20) + 1;
      const from = Math.max(start, index - 40);
      return (from ? "…" : "") + listing.text.slice(from, index + 100);
    },
  };
})();
