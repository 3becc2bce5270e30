// Terms explain themselves on hover, focus and tap. Without scripts, each is a plain `title`.
"use strict";

{
  const MARGIN = 8;
  const tip = Page.make("div", { id: "tip", class: "tip", role: "tooltip", hidden: "" });
  Page.find("main", HTMLElement).append(tip);

  /** @type {HTMLElement | null} */
  let explained = null;
  let hideTimer = 0;

  const hide = () => {
    explained?.removeAttribute("aria-describedby");
    explained = null;
    tip.hidden = true;
  };

  /** @param {HTMLElement} term */
  const positionTip = (term) => {
    const { left, top, bottom, width } = term.getBoundingClientRect();
    tip.style.left = "0";
    const furthest = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
    const fitsBelow = bottom + tip.offsetHeight + MARGIN < innerHeight;
    tip.style.left = `${scrollX + Math.max(MARGIN, Math.min(left + (width - tip.offsetWidth) / 2, furthest))}px`;
    tip.style.top = `${scrollY + (fitsBelow ? bottom + MARGIN / 2 : top - tip.offsetHeight - MARGIN / 2)}px`;
  };

  /** @param {HTMLElement} term */
  const show = (term) => {
    clearTimeout(hideTimer);
    if (term === explained) return;
    hide();
    explained = term;
    tip.replaceChildren(...Page.withDice(term.dataset.tip ?? ""));
    if (term instanceof HTMLAnchorElement) {
      tip.append(Page.make("a", { href: term.href, tabindex: "-1" }, Page.say("reference")));
    }
    tip.hidden = false;
    term.setAttribute("aria-describedby", tip.id);
    positionTip(term);
  };

  /** The wait lets the pointer cross the gap between a term and its tip. */
  const hideSoon = (/** @type {PointerEvent} */ { pointerType }) => {
    if (pointerType === "mouse") hideTimer = setTimeout(hide, 150);
  };

  for (const term of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".term[title]"))) {
    term.dataset.tip = term.title;
    term.removeAttribute("title");
    term.tabIndex = 0;
    let touched = false;
    term.addEventListener("pointerdown", ({ pointerType }) => (touched = pointerType !== "mouse"));
    term.addEventListener("pointerenter", ({ pointerType }) => pointerType === "mouse" && show(term));
    term.addEventListener("pointerleave", hideSoon);
    term.addEventListener("focus", () => show(term));
    term.addEventListener("blur", hide);
    term.addEventListener("click", (event) => {
      // A finger can't hover, so its tap explains the term rather than following the link.
      if (touched) event.preventDefault();
      touched = false;
      show(term);
    });
  }

  tip.addEventListener("pointerenter", () => clearTimeout(hideTimer));
  tip.addEventListener("pointerleave", hideSoon);
  tip.addEventListener("mousedown", (event) => event.preventDefault());
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  document.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Node && !tip.contains(target) && !explained?.contains(target)) hide();
  });
}
