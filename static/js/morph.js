// Bringing part of a page up to date in place, since a button that is replaced mid-tap loses the tap.
import morphdom from "./vendor/morphdom.js";

const BOX_ATTRIBUTES = ["value", "aria-label", "data-whose"];

function keepHers(old, fresh) {
  if (old.matches(".box") && fresh.matches(".box")) {
    // Any other change to a focused box could call up the device's own keyboard.
    for (const name of BOX_ATTRIBUTES) old.setAttribute(name, fresh.getAttribute(name));
    return false;
  }
  if (old.matches("details")) fresh.open = old.open;
  return !old.matches("#finder");
}

export function morph(old, fresh) {
  morphdom(old, fresh, { onBeforeElUpdated: keepHers });
}
