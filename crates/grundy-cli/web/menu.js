// The small menu that opens at a spot with several moves.

import { byId } from "./dom.js";

const menu = byId("menu");
const GAP = 8;

/** @param {SVGElement} anchor @param {HTMLElement[]} items */
export function openMenu(anchor, items) {
  for (const item of items) item.setAttribute("role", "menuitem");
  menu.replaceChildren(...items);
  menu.showPopover();
  const { right, top } = anchor.getBoundingClientRect();
  /** @param {number} start @param {number} room */
  const within = (start, room) => Math.max(GAP, Math.min(start, room - GAP));
  const { clientWidth, clientHeight } = document.documentElement;
  menu.style.left = `${scrollX + within(right + GAP, clientWidth - menu.offsetWidth)}px`;
  menu.style.top = `${scrollY + within(top, clientHeight - menu.offsetHeight)}px`;
  items[0]?.focus();

  menu.onkeydown = (event) => {
    const index = items.findIndex((item) => item === document.activeElement);
    const next = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) items.at(next % items.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") {
      closeMenu();
      anchor.focus();
    } else return;
    event.preventDefault();
  };
}

export function closeMenu() {
  if (menu.matches(":popover-open")) menu.hidePopover();
  menu.replaceChildren();
}
