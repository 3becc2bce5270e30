// A double tap counts once. For a moment after a tap, an unseen cover lies over that spot, so that a second one
// reaches neither the same control nor whatever has come to be there. A button with `data-repeats` counts every tap.
"use strict";

{
  /** The longest that systems wait, by default, for the second click of a double click. */
  const DOUBLE_TAP_MS = 500;
  /** How far from the first tap the second may land, in pixels. */
  const REACH = 24;
  const CONTROLS = "button, [role=option], summary, .chip, .toggle";

  const cover = Page.make("div", { class: "tap-cover", style: "position: fixed; z-index: 1000" });
  let timer = 0;
  /** The control that was last tapped, and where it was before that changed the page. */
  let tapped = /** @type {{control: HTMLElement, area: DOMRect} | null} */ (null);

  /** Only what is inside an open panel can be tapped, so the cover follows panels as they come and go. */
  const place = () => {
    const holder = document.querySelector("dialog[open]") ?? document.body;
    if (cover.parentNode !== holder) holder.append(cover);
  };
  const panels = new MutationObserver(place);

  const uncover = () => {
    panels.disconnect();
    cover.remove();
  };

  const keepCovered = () => {
    place();
    panels.observe(document.body, { childList: true, subtree: true, attributeFilter: ["open"] });
    clearTimeout(timer);
    timer = setTimeout(uncover, DOUBLE_TAP_MS);
  };

  /** @type {(area: DOMRect, tap: MouseEvent) => void} */
  const lay = (area, { clientX: x, clientY: y }) => {
    const [left, right] = [Math.min(area.left, x - REACH), Math.max(area.right, x + REACH)];
    const [top, bottom] = [Math.min(area.top, y - REACH), Math.max(area.bottom, y + REACH)];
    const [width, height] = [right - left, bottom - top];
    Object.assign(cover.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
    keepCovered();
  };

  /** The runner draws its buttons anew after each step, so they are told by their labels. */
  const isUnder = (/** @type {HTMLElement} */ control, /** @type {MouseEvent} */ { clientX, clientY }) => (
    document.elementFromPoint(clientX, clientY)?.ariaLabel === control.ariaLabel
  );

  /** A click that a key or a script makes has no count, and no place on the screen. */
  const isTap = (/** @type {MouseEvent} */ event) => event.detail > 0 && event.target !== cover;

  document.addEventListener("click", (event) => {
    const { target } = event;
    if (!isTap(event) || !(target instanceof Element)) return;
    uncover();
    const control = target.closest(CONTROLS);
    tapped = control instanceof HTMLElement ? { control, area: control.getBoundingClientRect() } : null;
    // A tap beside a panel closes it.
    if (target instanceof HTMLDialogElement) tapped = { control: target, area: new DOMRect(event.x, event.y) };
  }, { capture: true });

  document.addEventListener("click", (event) => {
    if (!isTap(event) || !tapped) return;
    const { control, area } = tapped;
    if (!(control.matches("[data-repeats]") && isUnder(control, event))) lay(area, event);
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
