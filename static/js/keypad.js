// The page's own keypad, and a real keyboard too: which box is being filled, and walking on to the next.
// She types without looking. So when her card changes by any other hand the keypad rests, until she taps a box.
import { cardOf, cards } from "./card.js";
import { announce } from "./here.js";
import { label } from "./keypad-label.js";
import { samePlace } from "./outbox.js";
import { say } from "./server.js";
import { isDoubleTap } from "./taps.js";

const MAX_DIGITS = 3;
const AT_REST = ["Tap a box", "to change its points"];
// Safari 12 ignores inputmode="none", and would cover the page with its own keyboard.
export const NEEDS_READ_ONLY = "ontouchstart" in window && !window.PointerEvent;

const pad = () => document.getElementById("keypad");
const isShowing = (element) => !element.closest("[hidden], details:not([open])");
const after = (list, index) => list.slice(index + 1).concat(list.slice(0, Math.max(index, 0)));
const resultOf = (card) => [card.hasResult, card.beneath].join();
const draftOf = (card) => (card.draft ? card.draft.points.join() : "");

/** Which of the keypad's keys a real one stands for, if any. */
export function keyOf(event) {
  const key = { Enter: "Next", Backspace: "Erase", Delete: "Erase" }[event.key] || event.key;
  return !(event.ctrlKey || event.metaKey || event.altKey) && /^(\d|Next|Erase)$/.test(key) ? key : null;
}

export function focus(box) {
  const [x, y] = [window.pageXOffset, window.pageYOffset];
  box.focus();
  window.scrollTo(x, y);
}

class Keypad {
  constructor() {
    this.box = null;
    // Whether digits have gone into this box since it was chosen. If not, the next replaces what is there.
    this.midNumber = false;
    // Her time at one card: the `result` that she found, the `draft` as she last left it, and the boxes `seen`.
    this.stay = null;
  }

  /** On a new screen, go to the first box that is still wanted, unless she is in the middle of one. */
  begin() {
    this.box ? this.reveal(this.box) : this.select(pad() && this.emptyBoxIn(cards()));
  }

  emptyBoxIn(some) {
    const owing = some.filter((card) => isShowing(card.element) && (card.draft || (card.server.needs && !card.onItsWay)));
    return [].concat(...owing.map((card) => card.boxes)).find((box) => !box.value);
  }

  /** The box of this card that Next leads to, if any. A correction is led through them all before it is saved. */
  get sibling() {
    const { boxes } = cardOf(this.box);
    const isWanted = (box) => !box.value || (this.stay.correcting && !this.stay.seen.has(boxes.indexOf(box)));
    return after(boxes, boxes.indexOf(this.box)).find(isWanted);
  }

  press(key) {
    // A bounce on Next would skip a box, and the next points would go to the wrong team.
    if (isDoubleTap(key) && key === "Next") return;
    if (!this.box) return document.getElementById("keypad-for").classList.add("keypad__for--lost");
    if (key === "Next") return this.next();
    if (key === "Erase") this.box.value = this.box.value.slice(0, -1);
    else this.box.value = ((this.midNumber ? this.box.value : "") + key).replace(/^0(?=\d)/, "").slice(0, MAX_DIGITS);
    this.midNumber = true;
    // Or Enter would press whichever button she last clicked.
    focus(this.box);
    this.typed();
  }

  typed() {
    const [card, stay] = [cardOf(this.box), this.stay];
    stay.draft = null;
    card.type();
    stay.draft = draftOf(card);
    this.draw();
  }

  /** After a correction it rests, since more digits are not for some other table. */
  next() {
    const all = cards();
    const index = all.findIndex((card) => card.element.contains(this.box));
    const { correcting } = this.stay;
    const onward = correcting ? null : this.emptyBoxIn(after(all, index));
    this.select(this.sibling || onward || (this.box.value ? null : this.box));
    if (!this.box && !correcting) announce("filled");
  }

  /** Make this the box that digits go into, or with none, put the keypad to rest. Leaving a card saves it. */
  select(box) {
    const [from, to] = [cardOf(this.box), cardOf(box)];
    const sameCard = from && from.element.contains(box || null);
    if (!sameCard) this.rest();
    if (to) {
      this.stay = this.stay || { result: resultOf(to), draft: draftOf(to), correcting: to.hasResult, seen: new Set() };
      this.stay.seen.add(to.boxes.indexOf(box));
      Object.assign(this, { box, midNumber: false });
    }
    if (from && !sameCard) from.commit();
    this.draw();
    if (to) this.reveal(box);
  }

  rest() {
    if (this.box) this.box.blur();
    this.box = this.stay = null;
  }

  /** Follow her draft to a new screen, or rest if the card is no longer as she left it. */
  keepUp() {
    let card = cardOf(this.box);
    // Another way of scoring has taken the box out of its card.
    if (!card) return this.rest();
    if (!document.contains(this.box)) {
      const [{ place }, index] = [card, card.boxes.indexOf(this.box)];
      card = cards().find((one) => samePlace(one.place, place) && one.draft);
      this.box = card && card.boxes[index];
    }
    const { draft, result } = this.stay;
    if (draft === null) return;
    if (!this.box || draftOf(card) !== draft || (!draft && resultOf(card) !== result)) this.rest();
  }

  draw() {
    if (this.box) this.keepUp();
    if (!pad()) return;
    for (const box of document.querySelectorAll(".box")) {
      box.classList.toggle("box--active", box === this.box);
      if (box.getAttribute("inputmode") === "none") continue;
      box.setAttribute("inputmode", "none");
      box.readOnly = NEEDS_READ_ONLY;
    }
    if (this.box) document.getElementById("keypad-for").classList.remove("keypad__for--lost");
    const lines = this.box ? ["Points for", this.box.dataset.whose] : AT_REST;
    label(document.getElementById("keypad-for"), ...lines);
    const saves = cards().length === 1 && this.box && this.box.value && !this.sibling;
    say(pad().querySelector("[data-key=Next]"), saves ? "Save" : "Next");
  }

  /** Scroll the box's card clear of the keypad, which on a narrow screen lies over the foot of the page. */
  reveal(box) {
    focus(box);
    const side = pad().parentElement.getBoundingClientRect();
    const card = cardOf(box).element.getBoundingClientRect();
    const floor = side.left < card.right - 20 ? Math.min(side.top, window.innerHeight) : window.innerHeight;
    const { top, bottom } = card.height + 16 < floor ? card : box.getBoundingClientRect();
    if (bottom > floor) window.scrollBy(0, bottom - floor + 8);
    else if (top < 0) window.scrollBy(0, top - 8);
  }
}

export const keypad = new Keypad();

document.addEventListener("mousedown", (event) => event.target.closest(".keypad, .card button") && event.preventDefault());
document.addEventListener("click", ({ target }) => target.matches("#keypad [data-key]") && keypad.press(target.dataset.key));
document.addEventListener("input", ({ target }) => target === keypad.box && keypad.typed());
for (const kind of ["focusin", "click"]) {
  document.addEventListener(kind, ({ target }) => {
    // Tapping the box that she is in starts its number again.
    if (target.matches(".box") && (kind === "click" || target !== keypad.box)) keypad.select(target);
    // Digits must not go on landing in a box that the search has hidden.
    if (target.id === "finder") keypad.select();
  });
}
document.addEventListener("keydown", (event) => {
  const key = keyOf(event);
  const inBox = event.target.matches(".box");
  const elsewhere = !inBox && event.target.matches(key === "Next" ? "a, button, summary, input" : "[type=search]");
  if (!pad() || elsewhere || !key) return;
  event.preventDefault();
  keypad.press(key);
});
