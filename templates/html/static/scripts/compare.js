// Up to four stat blocks side by side, named in the address.
"use strict";

{
  const MOST = 4;
  const sheet = Page.find(".comparison", HTMLElement);
  const picker = Page.find("main .search", HTMLElement);
  const status = Page.find(".status [role=status]", HTMLElement);
  /** The ids that were last asked for. @type {string[]} */
  let wanted = [];
  /** The entries that are drawn. @type {Listing[]} */
  let compared = [];

  /** @param {Listing} entry */
  const heading = (entry) => {
    const remove = Page.make("button", { "aria-label": Page.say("remove", { name: entry.name }) }, "×");
    remove.addEventListener("click", async () => {
      await show(wanted.filter((id) => id !== entry.id)).catch(report);
      Page.find("input", HTMLInputElement, picker).focus();
    });
    const link = Page.make("a", { href: Page.root + entry.path }, entry.name);
    return Page.make("th", { scope: "col", "data-kind": entry.kind }, link, entry.kindName, remove);
  };

  /**
   * A row that is the same all along fades; of differing numbers, the highest stands out.
   * @param {string} label
   * @param {(string | undefined)[]} values
   */
  const row = (label, values) => {
    const same = values.length > 1 && values.every((value) => value === values[0]);
    const numbers = values.map((value) => (/^\d+( \(\+\d+\))?$/.test(value ?? "") ? parseInt(value ?? "") : NaN));
    const known = numbers.filter(Number.isFinite);
    const highest = new Set(known).size > 1 ? Math.max(...known) : null;
    const cells = values.map((value, place) => {
      const cell = Page.make("td", { "data-kind": compared[place].kind }, ...Page.withDice(value ?? "–"));
      cell.classList.toggle("highest", numbers[place] === highest);
      return cell;
    });
    return Page.make("tr", same ? { class: "same" } : {}, Page.make("th", { scope: "row" }, label), ...cells);
  };

  /**
   * Every label once, each after the one that it follows in its own block.
   * @param {Map<string, string>[]} blocks
   */
  const labelsOf = (blocks) => {
    /** @type {string[]} */
    const labels = [];
    for (const block of blocks) {
      let place = labels.length;
      for (const label of block.keys()) {
        if (!labels.includes(label)) labels.splice(place, 0, label);
        place = labels.indexOf(label) + 1;
      }
    }
    return labels;
  };

  /** @param {Listing} entry */
  const hasStatBlock = ({ system }) => system !== "pages";

  const rememberWanted = () => Page.remember(new URLSearchParams(wanted.length ? { ids: wanted.join() } : {}));

  /** @param {string[]} ids */
  const show = async (ids) => {
    const asked = (wanted = [...new Set(ids)]);
    rememberWanted();
    const found = (await Catalog.statBlocks(asked)).filter(({ entry }) => hasStatBlock(entry)).slice(0, MOST);
    if (asked !== wanted) return;
    compared = found.map(({ entry }) => entry);
    wanted = compared.map(({ id }) => id);
    rememberWanted();
    const blocks = found.map(({ facts }) => new Map(facts));
    const rows = labelsOf(blocks).map((label) =>
      row(
        label,
        blocks.map((block) => block.get(label)),
      ),
    );
    const head = Page.make("thead", {}, Page.make("tr", {}, Page.make("td"), ...compared.map(heading)));
    sheet.replaceChildren(Page.make("table", {}, head, Page.make("tbody", {}, ...rows)));
    sheet.style.setProperty("--count", String(compared.length));
    sheet.hidden = !compared.length;
    picker.hidden = compared.length === MOST;
    status.textContent = Page.say("compared", { count: compared.length, most: MOST });
  };

  const report = (/** @type {Error} */ error) => (status.textContent = error.message);
  const statBlocks = async () => (await Catalog.entries()).filter(hasStatBlock);
  const ids = new URLSearchParams(location.search).get("ids")?.split(",") ?? [];
  new SearchBox(picker, statBlocks, (entry) => show([...wanted, entry.id]).catch(report));
  show(ids).catch(report);
}
