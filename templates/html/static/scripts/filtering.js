// The entries that the table's filters let through, in the order asked for.
"use strict";
/* exported Filtering */

const Filtering = (() => {
  /** @type {Record<string, (entry: Listing) => string[]>} */
  const FACETS = {
    system: (entry) => [entry.system],
    kind: (entry) => [entry.kindKey],
    tag: (entry) => entry.tags,
    ability: (entry) => entry.abilities,
    source: (entry) => (entry.source ? [entry.source] : []),
  };
  const RANGES = /** @type {const} */ (["stress", "armor"]);
  const COLUMNS = /** @type {const} */ (["name", "kindName", "stress", "armor", "damage"]);
  const collator = new Intl.Collator(undefined, { numeric: true });

  /**
   * @param {URLSearchParams} state
   * @returns {((entry: Listing) => boolean)[]}
   */
  function tests(state) {
    const facets = Object.entries(FACETS).flatMap(([facet, values]) => {
      const wanted = state.get(facet)?.toLowerCase();
      return wanted ? [(/** @type {Listing} */ entry) => values(entry).some((value) => value.toLowerCase() === wanted)] : [];
    });
    const ranges = RANGES.flatMap((score) => {
      const [min, max] = [state.get(`${score}_min`), state.get(`${score}_max`)];
      const holds = (/** @type {number | null} */ value) => value !== null && value >= Number(min || -Infinity) && value <= Number(max || Infinity);
      return min || max ? [(/** @type {Listing} */ entry) => holds(entry[score])] : [];
    });
    return [...facets, ...ranges];
  }

  /**
   * Entries that lack the number come last, whichever way the column runs.
   * @param {Listing[]} entries
   * @param {string} order A column, with `-` before it to descend.
   */
  function sorted(entries, order) {
    const direction = order.startsWith("-") ? -1 : 1;
    const column = COLUMNS.find((column) => column === order.replace(/^-/, ""));
    if (!column) return entries;
    return entries.toSorted(({ [column]: a }, { [column]: b }) => {
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return direction * (typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b));
    });
  }

  return {
    FACETS,

    /**
     * @param {Listing[]} entries
     * @param {URLSearchParams} state
     */
    apply(entries, state) {
      const all = tests(state);
      const passing = entries.filter((entry) => all.every((test) => test(entry)));
      return sorted(Matching.search(passing, state.get("q") ?? ""), state.get("sort") ?? "");
    },

    /**
     * A facet's commonest values, in alphabetical order. Those that differ only in case are one.
     * @param {Listing[]} entries
     * @param {string} facet
     * @param {number} most
     */
    choices(entries, facet, most) {
      /** @type {Map<string, {value: string, count: number, example: Listing}>} */
      const found = new Map();
      for (const example of entries) {
        for (const value of FACETS[facet](example)) {
          const choice = found.get(value.toLowerCase()) ?? { value, count: 0, example };
          choice.count += 1;
          found.set(value.toLowerCase(), choice);
        }
      }
      return [...found.values()].sort((a, b) => b.count - a.count).slice(0, most).sort((a, b) => collator.compare(a.value, b.value));
    },
  };
})();
