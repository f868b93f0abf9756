// The page's own keypad, and a real keyboard too: which box is being filled, and walking on to the next.
import { cardOf, cards } from "./card.js";
import { announce } from "./here.js";
import { say } from "./server.js";
import { isDoubleTap } from "./taps.js";

const MAX_DIGITS = 3;
const AT_REST = ["Tap a box", "to change its points"];
// Safari 12 ignores inputmode="none", and would cover the page with its own keyboard.
const NEEDS_READ_ONLY = "ontouchstart" in window && !window.PointerEvent;

const pad = () => document.getElementById("keypad");
const isShowing = (element) => !element.closest("[hidden], details:not([open])");
const after = (list, index) => list.slice(index + 1).concat(list.slice(0, Math.max(index, 0)));

class Keypad {
  constructor() {
    this.box = null;
    // Whether digits have gone into this box since it was chosen. If not, the next replaces what is there.
    this.midNumber = false;
    // While she corrects a result: the boxes that she has been in. Next leads through the rest before it saves.
    this.corrected = null;
    // What the card held when she came to it.
    this.found = "";
  }

  /** Go to the first box that is still wanted. */
  begin() {
    this.box = null;
    this.select(pad() && this.emptyBoxIn(cards()));
  }

  emptyBoxIn(some) {
    const owing = some.filter((card) => isShowing(card.element) && (card.draft || (card.server.needs && !card.onItsWay)));
    return [].concat(...owing.map((card) => card.boxes)).find((box) => !box.value);
  }

  /** The box of this card that Next leads to, if any. */
  get sibling() {
    const { boxes } = cardOf(this.box);
    const isWanted = (box) => !box.value || (this.corrected && !this.corrected.has(box));
    return after(boxes, boxes.indexOf(this.box)).find(isWanted);
  }

  press(key) {
    // A bounce on Next would skip a box, and the next points would go to the wrong team.
    if (isDoubleTap(key) && key === "Next") return;
    if (key === "Next") return this.box ? this.next() : this.begin();
    if (!this.box) return this.protest();
    if (key === "Erase") this.box.value = this.box.value.slice(0, -1);
    else this.box.value = ((this.midNumber ? this.box.value : "") + key).replace(/^0(?=\d)/, "").slice(0, MAX_DIGITS);
    this.midNumber = true;
    this.typed(this.box);
  }

  typed(box) {
    announce("typing");
    cardOf(box).type();
  }

  /** After a correction it rests, since more digits are not for some other table. */
  next() {
    const all = cards();
    const index = all.findIndex((card) => card.element.contains(this.box));
    const onward = this.corrected ? null : this.emptyBoxIn(after(all, index));
    this.select(this.sibling || onward || (this.box.value ? null : this.box));
  }

  /** A digit has nowhere to go, and she may not be looking. */
  protest() {
    const label = document.getElementById("keypad-for");
    label.classList.add("keypad__for--lost");
    setTimeout(() => label.classList.remove("keypad__for--lost"), 1500);
  }

  /** Make this the box that digits go into, or with none, put the keypad to rest. Leaving a card saves it. */
  select(box) {
    const [left, from, to] = [this.box, cardOf(this.box), cardOf(box)];
    const sameCard = from && from.element.contains(box || null);
    this.box = box || null;
    this.midNumber = false;
    if (to && !sameCard) {
      this.found = to.beneath.join();
      this.corrected = to.beneath.some(Boolean) ? new Set() : null;
    }
    if (to && this.corrected) this.corrected.add(box);
    if (left && !box) left.blur();
    if (from && !sameCard) from.commit();
    this.draw();
    if (box) this.reveal(box);
  }

  draw() {
    if (this.box && !document.contains(this.box)) this.box = null;
    const card = cardOf(this.box);
    // Digits meant for an empty box must not land on a result that has just come in.
    if (card && !card.draft && card.beneath.join() !== this.found) return this.select();
    if (!pad()) return;
    for (const box of document.querySelectorAll(".box")) {
      box.classList.toggle("box--active", box === this.box);
      if (box.getAttribute("inputmode") === "none") continue;
      box.setAttribute("inputmode", "none");
      box.readOnly = NEEDS_READ_ONLY;
    }
    const lines = this.box ? ["Points for", this.box.dataset.whose] : AT_REST;
    lines.forEach((line, index) => say(document.getElementById("keypad-for").children[index], line));
    const saves = cards().length === 1 && this.box && this.box.value && !this.sibling;
    say(pad().querySelector("[data-key=Next]"), saves ? "Save" : "Next");
  }

  /** Scroll the box's card clear of the keypad, which on a narrow screen lies over the foot of the page. */
  reveal(box) {
    const [x, y] = [window.pageXOffset, window.pageYOffset];
    box.focus();
    window.scrollTo(x, y);
    const side = pad().parentElement.getBoundingClientRect();
    const card = cardOf(box).element.getBoundingClientRect();
    const floor = side.left < card.right - 20 ? Math.min(side.top, window.innerHeight) : window.innerHeight;
    const { top, bottom } = card.height + 16 < floor ? card : box.getBoundingClientRect();
    if (bottom > floor) window.scrollBy(0, bottom - floor + 8);
    else if (top < 0) window.scrollBy(0, top - 8);
  }
}

export const keypad = new Keypad();

document.addEventListener("mousedown", (event) => event.target.closest("#keypad") && event.preventDefault());
document.addEventListener("click", ({ target }) => target.matches("[data-key]") && keypad.press(target.dataset.key));
document.addEventListener("input", ({ target }) => target.matches(".box") && keypad.typed(target));
for (const kind of ["focusin", "click"]) {
  document.addEventListener(kind, ({ target }) => {
    // Tapping the box that she is in starts its number again.
    if (target.matches(".box") && (kind === "click" || target !== keypad.box)) keypad.select(target);
    // Digits must not go on landing in a box that the search has hidden.
    if (target.id === "finder") keypad.select();
  });
}
document.addEventListener("keydown", (event) => {
  const key = { Enter: "Next", Backspace: "Erase", Delete: "Erase" }[event.key] || event.key;
  const inBox = event.target.matches(".box");
  const elsewhere = !inBox && event.target.matches(key === "Next" ? "a, button, summary, input" : "[type=search]");
  if (!pad() || elsewhere || event.ctrlKey || event.metaKey || event.altKey || !/^(\d|Next|Erase)$/.test(key)) return;
  event.preventDefault();
  keypad.press(key);
});
