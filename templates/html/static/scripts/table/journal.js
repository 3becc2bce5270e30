// The scene and the steps that led to it: undo, and keeping both in the browser's storage.
"use strict";
/* exported Journal */

class Journal {
  static VERSION = 1;

  /** @type {Saved} */
  saved = { scene: Play.scene(), steps: [] };
  /**
   * Why nothing is being stored. What is "newer" or "damaged" is left exactly as it was found.
   * @type {"newer" | "damaged" | "unsaved" | null}
   */
  trouble = null;
  /**
   * The stored text that this journal last read or wrote.
   * @type {string | null}
   */
  #known = null;
  #storage;
  #key;

  /**
   * @param {() => Pick<Storage, "getItem" | "setItem" | "removeItem">} storage A browser may refuse even to give it.
   * @param {string} key
   */
  constructor(storage, key) {
    this.#storage = storage;
    this.#key = key;
    this.refresh();
  }

  /** Takes up whatever another tab has stored. Returns whether there was anything. */
  refresh() {
    let text;
    try {
      text = this.#storage().getItem(this.#key);
    } catch {
      this.trouble = "unsaved";
      return false;
    }
    if (text === this.#known) return false;
    this.#known = text;
    const found = text === null ? this.saved : Journal.#parse(text);
    this.trouble = typeof found === "string" ? found : null;
    if (typeof found !== "string") this.saved = found;
    return true;
  }

  /** @type {(text: string) => Saved | "newer" | "damaged"} */
  static #parse(text) {
    try {
      const { version, checksum, scene, steps } = JSON.parse(text);
      if (version > Journal.VERSION) return "newer";
      return version === Journal.VERSION && checksum === Journal.#checksum({ scene, steps }) ? { scene, steps } : "damaged";
    } catch {
      return "damaged";
    }
  }

  /** FNV-1a over the UTF-16 units of its JSON. @param {Saved} saved */
  static #checksum(saved) {
    const text = JSON.stringify(saved);
    let hash = 0x811c9dc5;
    for (let place = 0; place < text.length; place++) hash = Math.imul(hash ^ text.charCodeAt(place), 0x01000193);
    return hash >>> 0;
  }

  #store() {
    if (this.trouble === "newer" || this.trouble === "damaged") return;
    const text = JSON.stringify({ version: Journal.VERSION, checksum: Journal.#checksum(this.saved), ...this.saved });
    try {
      this.#storage().setItem(this.#key, text);
      [this.#known, this.trouble] = [text, null];
    } catch {
      this.trouble = "unsaved";
    }
  }

  /** Moves what can't be read to a key of its own, and stores this journal in its place. */
  setAside() {
    const storage = this.#storage();
    let number = 1;
    while (storage.getItem(`${this.#key}:kept:${number}`) !== null) number++;
    storage.setItem(`${this.#key}:kept:${number}`, this.#known ?? "");
    this.trouble = null;
    this.#store();
  }

  /**
   * @param {Scene} scene As the step left it.
   * @param {string[]} log
   * @param {boolean} ends Whether it ended a scene. The steps of the scene before that one are forgotten.
   */
  record(scene, log, ends = false) {
    const { steps } = this.saved;
    const kept = ends ? steps.slice(steps.findLastIndex((step) => step.ends) + 1) : steps;
    this.saved = { scene, steps: [...kept, { log, undo: Journal.#changes(this.saved.scene, scene, []), ends }] };
    this.#store();
  }

  /** Returns the log of the step that it took back. */
  undo() {
    const step = this.saved.steps.at(-1);
    if (!step) return [];
    const scene = structuredClone(this.saved.scene);
    for (const [path, ...before] of step.undo) {
      const holder = path.slice(0, -1).reduce((table, key) => Reflect.get(table, key), scene);
      if (before.length) Reflect.set(holder, path[path.length - 1], before[0]);
      else Reflect.deleteProperty(holder, path[path.length - 1]);
    }
    this.saved = { scene, steps: this.saved.steps.slice(0, -1) };
    this.#store();
    return step.log;
  }

  /** @type {(before: any, after: any, path: string[]) => Change[]} */
  static #changes(before, after, path) {
    if ([before, after].every((value) => value && typeof value === "object" && !Array.isArray(value))) {
      return Object.keys({ ...before, ...after }).flatMap((key) => Journal.#changes(before[key], after[key], [...path, key]));
    }
    if (JSON.stringify(before) === JSON.stringify(after)) return [];
    return [before === undefined ? [path] : [path, before]];
  }
}
