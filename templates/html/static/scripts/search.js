// A search box shows results as you type. One is chosen with the arrow keys and Enter, or with a tap.
"use strict";
/* exported SearchBox */

class SearchBox {
  static MOST_SHOWN = 10;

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
    this.#list = Page.make("ul", {
      id: `${this.#input.id}-results`,
      role: "listbox",
      "aria-label": Page.say("results"),
    });
    this.#panel = Page.make("div", { class: "results", hidden: "" }, this.#list, Page.make("p", { role: "status" }));
    this.#source = source;
    this.#choose = choose;
    box.append(this.#panel);
    Object.assign(this.#input, { role: "combobox", ariaExpanded: "false", ariaAutoComplete: "list" });
    this.#input.setAttribute("aria-controls", this.#list.id);
    this.#input.addEventListener("focus", () => this.#load());
    this.#input.addEventListener("input", () => this.#search());
    this.#input.addEventListener("blur", () => this.#setOpen(false));
    this.#input.addEventListener("keydown", (event) => this.#handleKey(event));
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
    this.#shown = found.slice(0, SearchBox.MOST_SHOWN);
    this.#list.replaceChildren(...this.#shown.map((listing, index) => this.#option(listing, index, query)));
    this.#list.hidden = !found.length;
    const count = found.length
      ? Page.say("found", { shown: this.#shown.length, count: found.length })
      : Page.say("nothing");
    Page.find("p", HTMLElement, this.#panel).textContent = this.#status || count;
    this.#select(selected);
    this.#setOpen(query !== "" && document.activeElement === this.#input);
  }

  /**
   * @param {Listing} listing
   * @param {number} index
   * @param {string} query
   */
  #option(listing, index, query) {
    const option = Page.make(
      "li",
      { id: `${this.#list.id}-${index}`, role: "option", "data-kind": listing.kind },
      Page.make("b", {}, listing.name),
      Page.make("span", {}, listing.secret ? `${Page.say("secret")} · ${listing.kindName}` : listing.kindName),
      Page.make("small", {}, ...Page.withDice(Matching.excerpt(listing, query))),
    );
    option.addEventListener("click", () => this.#accept(listing));
    return option;
  }

  /** @param {number} index It wraps around at both ends. */
  #select(index) {
    const options = [...this.#list.children];
    this.#selected = options.length ? (index + options.length) % options.length : 0;
    options.forEach((option, index) => (option.ariaSelected = String(index === this.#selected)));
    this.#input.setAttribute("aria-activedescendant", options[this.#selected]?.id ?? "");
  }

  /** @param {boolean} open */
  #setOpen(open) {
    this.#panel.hidden = !open;
    this.#input.ariaExpanded = String(open && this.#shown.length > 0);
  }

  /** @param {Listing} listing */
  #accept(listing) {
    this.#input.value = "";
    this.#search();
    this.#choose(listing);
  }

  /** @param {KeyboardEvent} event */
  #handleKey(event) {
    if (event.isComposing) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      this.#select(this.#selected + (event.key === "ArrowDown" ? 1 : -1));
      this.#list.children[this.#selected]?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter" && this.#shown.length) {
      this.#accept(this.#shown[this.#selected]);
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
    const typing =
      event.target instanceof Element &&
      event.target.matches("input:not([type=checkbox]), textarea, select, [contenteditable]");
    if (event.key !== "/" || typing || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    Page.find("input", HTMLInputElement, box).focus();
  });
}
