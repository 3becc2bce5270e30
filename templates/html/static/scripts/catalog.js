// The compendium's data, fetched on first use. It arrives by script tag, which also works from disk.
"use strict";
/* exported Catalog */

/**
 * An entry, or a rule of the reference pages.
 * @typedef {object} Listing
 * @property {string} id Empty for a rule.
 * @property {string} path From the site's top folder.
 * @property {string} name
 * @property {string} kind
 * @property {string} kindName
 * @property {string} system
 * @property {boolean} secret
 * @property {string[]} traits
 * @property {string[]} tags
 * @property {string[]} abilities
 * @property {string | null} source
 * @property {number | null} stress
 * @property {number | null} armor
 * @property {number | null} damage
 * @property {string} text Everything else that can be searched. Empty until it has arrived.
 * @property {{name: string, labels: string, text: string}} folded The same, as it is matched.
 */

const Catalog = (() => {
  /** @type {Map<string, any>} */
  const arrived = new Map();
  /** @type {Map<string, Promise<any>>} */
  const requests = new Map();

  /**
   * The value that `data/NAME.js` holds. A failed request is made again when next needed.
   * @param {string} name
   * @returns {Promise<any>}
   */
  function load(name) {
    const request = requests.get(name) ?? Page.attach(Page.make("script", { src: `${Page.root}data/${name}.js` })).then(
      () => arrived.get(name),
      (error) => {
        requests.delete(name);
        throw error;
      },
    );
    requests.set(name, request);
    return request;
  }

  /**
   * @param {any[]} row
   * @returns {Listing}
   */
  function listing([id, name, kind, kindName, system, secret, traits, tags, abilities, source, stress, armor, damage]) {
    const labels = Matching.fold([kindName, ...traits, ...tags, ...abilities].join("\n"));
    const folded = { name: Matching.fold(name), labels, text: "" };
    const path = `entries/${id}.html`;
    return { id, path, name, kind, kindName, system, secret, traits, tags, abilities, source, stress, armor, damage, text: "", folded };
  }

  /**
   * @param {Listing} listing
   * @param {string} text
   */
  function withText(listing, text) {
    listing.text = text;
    listing.folded.text = Matching.fold(text);
    return listing;
  }

  /**
   * @template T
   * @param {() => Promise<T>} work Done once, unless it fails.
   */
  function once(work) {
    /** @type {Promise<T> | undefined} */
    let result;
    return () => (result ??= work().catch((error) => {
      result = undefined;
      throw error;
    }));
  }

  /** @type {() => Promise<Listing[][]>} */
  const parts = once(async () => {
    const { parts } = await load("index");
    return Promise.all(Array.from({ length: parts }, async (_, part) => (await load(`entries-${part}`)).map(listing)));
  });

  return {
    load,
    once,

    /**
     * Called by each data file.
     * @param {string} name
     * @param {unknown} value
     */
    receive: (name, value) => void arrived.set(name, value),

    /**
     * What the roller and the runner know of an entry. Its bundle is chosen by the FNV-1a hash of its id.
     * @param {string} id
     * @returns {Promise<any>}
     */
    async play(id) {
      const hash = [...id].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 0x01000193), 0x811c9dc5) >>> 0;
      await load(`play/${hash % (await load("index")).bundles}`);
      if (!arrived.has(`play/${id}`)) throw new Error(Page.say("unavailable"));
      return arrived.get(`play/${id}`);
    },

    /** Every entry, in order of name. */
    entries: once(async () => (await parts()).flat()),

    /** Adds each entry's `text`, which is most of the data, so that names can be searched before it comes. */
    text: once(async () => {
      await Promise.all((await parts()).map(async (entries, part) => {
        const texts = await load(`text-${part}`);
        entries.forEach((entry, place) => withText(entry, texts[place]));
      }));
    }),

    /** @type {() => Promise<Listing[]>} */
    rules: once(async () => (await load("index")).rules.map((/** @type {string[]} */ [name, kindName, path, text]) => (
      withText({ ...listing(["", name, "rule", kindName, "", false, [], [], [], null, null, null, null]), path }, text)
    ))),

    /**
     * An entry's stat block as labelled values.
     * @param {Listing} entry
     * @returns {Promise<[string, string][]>}
     */
    async facts(entry) {
      const all = await parts();
      const part = all.findIndex((entries) => entries.includes(entry));
      return (await load(`facts-${part}`))[all[part].indexOf(entry)];
    },
  };
})();
