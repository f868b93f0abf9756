// Bringing part of a page up to date in place, since a button that is replaced mid-tap loses the tap.
import morphdom from "./vendor/morphdom.js";

const BOX_ATTRIBUTES = ["value", "aria-label", "data-whose"];
const TYPED = "input:not([type=hidden]):not([type=checkbox]):not([type=radio]), textarea, select";

function keepHers(old, fresh) {
  if (old.matches(".box") && fresh.matches(".box")) {
    // Any other change to a focused box could call up the device's own keyboard.
    for (const name of BOX_ATTRIBUTES) old.setAttribute(name, fresh.getAttribute(name));
    return false;
  }
  if (old.matches("details")) fresh.open = old.open;
  if (old.matches(TYPED) && old.name === fresh.name && !old.closest(".card")) fresh.value = old.value;
  // The server lists those that owe first, but no card may move while she is at it.
  // A big round's address gives its order.
  if (old.matches(".round__tables") && !fresh.querySelector("#onward")) {
    fresh.prepend(...Array.from(old.querySelectorAll(".card"), ({ id }) => fresh.querySelector(`#${id}`)).filter(Boolean));
  }
  return true;
}

export function morph(old, fresh) {
  // Ticks are found again by what they mean, since a list may have grown.
  const meaning = (box) => `${box.name}=${box.value}`;
  const boxes = () => Array.from(old.querySelectorAll("[type=checkbox], [type=radio]")).filter((box) => !box.closest(".card"));
  const hers = new Map(boxes().filter((box) => box.checked !== box.defaultChecked).map((box) => [meaning(box), box.checked]));
  morphdom(old, fresh, { onBeforeElUpdated: keepHers });
  for (const box of boxes()) if (hers.has(meaning(box))) box.checked = hers.get(meaning(box));
}
