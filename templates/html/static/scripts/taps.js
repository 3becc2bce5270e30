// A double tap counts once. For a moment after a tap, an unseen cover lies over that spot, so that a second one
// reaches neither the same control nor whatever has come to be there. A button with `data-repeats` counts every tap.
"use strict";

{
  /** By default, systems wait at most this long for the second click of a double click. */
  const DOUBLE_TAP_MS = 500;
  /** The second tap may land this many pixels from the first. */
  const REACH = 24;
  const CONTROLS = "button, [role=option], summary, .chip, .toggle";

  const cover = Page.make("div", { class: "tap-cover", style: "position: fixed; z-index: 1000" });
  let timer = 0;
  /** This is the control that was last tapped, and where it was before that changed the page. */
  let tapped = /** @type {{control: HTMLElement, area: DOMRect} | null} */ (null);

  /** Only what is inside an open panel can be tapped, so the cover follows panels as they come and go. */
  const attachCover = () => {
    const holder = document.querySelector("dialog[open]") ?? document.body;
    if (cover.parentNode !== holder) holder.append(cover);
  };
  const panels = new MutationObserver(attachCover);

  const uncover = () => {
    panels.disconnect();
    cover.remove();
  };

  const keepCovered = () => {
    attachCover();
    panels.observe(document.body, { childList: true, subtree: true, attributeFilter: ["open"] });
    clearTimeout(timer);
    timer = setTimeout(uncover, DOUBLE_TAP_MS);
  };

  /** @type {(area: DOMRect, tap: MouseEvent) => void} */
  const coverArea = (area, { clientX: x, clientY: y }) => {
    const left = Math.min(area.left, x - REACH);
    const top = Math.min(area.top, y - REACH);
    const width = Math.max(area.right, x + REACH) - left;
    const height = Math.max(area.bottom, y + REACH) - top;
    Object.assign(cover.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
    keepCovered();
  };

  /** The runner draws its buttons anew after each step, so they are told by their labels. */
  const isUnder = (/** @type {HTMLElement} */ control, /** @type {MouseEvent} */ { clientX, clientY }) =>
    document.elementFromPoint(clientX, clientY)?.ariaLabel === control.ariaLabel;

  /** A click that a key or a script makes has no count, and no place on the screen. */
  const isTap = (/** @type {MouseEvent} */ event) => event.detail > 0 && event.target !== cover;

  document.addEventListener(
    "click",
    (event) => {
      const { target } = event;
      if (!isTap(event) || !(target instanceof Element)) return;
      uncover();
      const control = target.closest(CONTROLS);
      tapped = control instanceof HTMLElement ? { control, area: control.getBoundingClientRect() } : null;
      // A tap beside a panel closes it.
      if (target instanceof HTMLDialogElement) tapped = { control: target, area: new DOMRect(event.x, event.y) };
    },
    { capture: true },
  );

  document.addEventListener("click", (event) => {
    if (!isTap(event) || !tapped) return;
    const { control, area } = tapped;
    if (!(control.matches("[data-repeats]") && isUnder(control, event))) coverArea(area, event);
  });

  // A counter's button may have moved, as its panel grew. Quick taps on the same spot still mean that button.
  cover.addEventListener("click", () => {
    if (!tapped?.control.matches("[data-repeats]")) return;
    tapped.control.click();
    keepCovered();
  });
  // A press on the cover must not take the focus from where the first tap put it.
  cover.addEventListener("mousedown", (event) => event.preventDefault());

  document.addEventListener("keydown", (event) => {
    const isOnButton = event.target instanceof Element && event.target.matches("button:not([data-repeats])");
    if (event.repeat && event.key === "Enter" && isOnButton) event.preventDefault();
  });
}
