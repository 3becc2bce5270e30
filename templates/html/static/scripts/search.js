// Search boxes: results as you type, chosen with the arrow keys, Enter or a tap.
"use strict";
/* exported SearchBox */

class SearchBox {
  static SHOWN = 10;

  /** @type {Listing[]} */
  #listings = [];
  /** @type {Listing[]} */
  #shown = [];
  #selected = 0;
  #status = Page.say("loading");
  #input;
  #panel;
  #list;
  #source;
  #choose;

  /**
   * @param {Element} box
   * @param {() => Promise<Listing[]>} source
   * @param {(listing: Listing) => void} choose
   */
  constructor(box, source, choose) {
    this.#input = Page.find("input", HTMLInputElement, box);
    this.#list = Page.make("ul", { id: `${this.#input.id}-results`, role: "listbox", "aria-label": Page.say("results") });
    this.#panel = Page.make("div", { class: "results", hidden: "" }, this.#list, Page.make("p", { role: "status" }));
    this.#source = source;
    this.#choose = choose;
    box.append(this.#panel);
    Object.assign(this.#input, { role: "combobox", ariaExpanded: "false", ariaAutoComplete: "list" });
    this.#input.setAttribute("aria-controls", this.#list.id);
    this.#input.addEventListener("focus", () => this.#load());
    this.#input.addEventListener("input", () => this.#search());
    this.#input.addEventListener("blur", () => this.#open(false));
    this.#input.addEventListener("keydown", (event) => this.#press(event));
    // A press on the results must not take the focus, which would close them before the click.
    this.#panel.addEventListener("mousedown", (event) => event.preventDefault());
    if (document.activeElement === this.#input) this.#load();
  }

  async #load() {
    try {
      this.#listings = await this.#source();
      this.#search();
      await Catalog.text();
      // The text comes with other entries if the site has been published again meanwhile.
      this.#listings = await this.#source();
      this.#status = "";
    } catch (error) {
      this.#status = /** @type {Error} */ (error).message;
    }
    this.#search(this.#selected);
  }

  #search(selected = 0) {
    const query = this.#input.value.trim();
    const found = query ? Matching.search(this.#listings, query) : [];
    this.#shown = found.slice(0, SearchBox.SHOWN);
    this.#list.replaceChildren(...this.#shown.map((listing, place) => this.#option(listing, place, query)));
    this.#list.hidden = !found.length;
    const count = found.length ? Page.say("found", { shown: this.#shown.length, count: found.length }) : Page.say("nothing");
    Page.find("p", HTMLElement, this.#panel).textContent = this.#status || count;
    this.#select(selected);
    this.#open(query !== "" && document.activeElement === this.#input);
  }

  /**
   * @param {Listing} listing
   * @param {number} place
   * @param {string} query
   */
  #option(listing, place, query) {
    const option = Page.make(
      "li",
      { id: `${this.#list.id}-${place}`, role: "option", "data-kind": listing.kind },
      Page.make("b", {}, listing.name),
      Page.make("span", {}, listing.secret ? `${Page.say("secret")} · ${listing.kindName}` : listing.kindName),
      Page.make("small", {}, ...Page.withDice(Matching.excerpt(listing, query))),
    );
    option.addEventListener("click", () => this.#take(listing));
    return option;
  }

  /** @param {number} place Wraps around at both ends. */
  #select(place) {
    const options = [...this.#list.children];
    this.#selected = options.length ? (place + options.length) % options.length : 0;
    options.forEach((option, place) => (option.ariaSelected = String(place === this.#selected)));
    this.#input.setAttribute("aria-activedescendant", options[this.#selected]?.id ?? "");
  }

  /** @param {boolean} open */
  #open(open) {
    this.#panel.hidden = !open;
    this.#input.ariaExpanded = String(open && this.#shown.length > 0);
  }

  /** @param {Listing} listing */
  #take(listing) {
    this.#input.value = "";
    this.#search();
    this.#choose(listing);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      this.#select(this.#selected + (event.key === "ArrowDown" ? 1 : -1));
      this.#list.children[this.#selected]?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter" && this.#shown.length) {
      this.#take(this.#shown[this.#selected]);
    } else if (event.key === "Escape") {
      this.#input.value = "";
      this.#search();
    }
  }
}

{
  const box = Page.find(".masthead .search", HTMLElement);
  const everything = async () => [...(await Catalog.entries()), ...(await Catalog.rules())];
  new SearchBox(box, everything, ({ path }) => location.assign(Page.root + path));

  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof Element && event.target.matches("input:not([type=checkbox]), textarea, select, [contenteditable]");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    Page.find("input", HTMLInputElement, box).focus();
  });
}
