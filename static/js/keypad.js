// The page's own keypad, and a real keyboard too: which box is being filled, and walking on to the next.
import { isDoubleTap } from "./taps.js";

const MAX_DIGITS = 3;
// Safari 12 ignores inputmode="none", and would cover the page with its own keyboard.
const NEEDS_READ_ONLY = "ontouchstart" in window && !window.PointerEvent;

export class Keypad {
  constructor(form, cards) {
    this.cards = cards;
    this.pad = form.querySelector("#keypad");
    this.label = form.querySelector("#keypad-for");
    this.box = null;
    // Whether digits have gone into this box since it was chosen. If not, the next replaces what is there.
    this.midNumber = false;
    if (this.pad) this.listen(form);
  }

  listen(form) {
    this.idleLabel = Array.from(this.label.children, (line) => line.textContent);
    this.pad.addEventListener("mousedown", (event) => event.preventDefault());
    this.pad.addEventListener("click", (event) => event.target.dataset.key && this.press(event.target.dataset.key));
    for (const kind of ["focusin", "click"]) {
      form.addEventListener(kind, ({ target }) => target.matches(".box") && target !== this.box && this.select(target));
    }
    form.addEventListener("input", ({ target }) => {
      if (target.matches(".box")) this.cardOf(target).changed();
    });
    document.addEventListener("keydown", (event) => {
      const key = { Enter: "Next", Backspace: "Erase", Delete: "Erase" }[event.key] || event.key;
      const inBox = event.target.matches(".box");
      const elsewhere = !inBox && event.target.matches(key === "Next" ? "a, button, summary, input" : "[type=search]");
      if (elsewhere || event.ctrlKey || event.metaKey || event.altKey || !/^(\d|Next|Erase)$/.test(key)) return;
      event.preventDefault();
      this.press(key);
    });
  }

  prepare(card) {
    if (!this.pad) return;
    for (const box of card.boxes) {
      box.setAttribute("inputmode", "none");
      box.readOnly = NEEDS_READ_ONLY;
    }
    if (this.box && !document.contains(this.box)) {
      this.box = null;
      this.select(card.boxes.find((box) => !box.value));
    }
  }

  cardOf(element) {
    return this.cards.find((card) => card.element.contains(element));
  }

  isTypingIn(card) {
    return this.midNumber && card.element.contains(this.box);
  }

  press(key) {
    // A bounce on Next would skip a box, and the next points would go to the wrong team.
    if (isDoubleTap(key) && key === "Next") return;
    if (key === "Next") return this.next();
    if (!this.box) return;
    if (key === "Erase") this.box.value = this.box.value.slice(0, -1);
    else this.box.value = ((this.midNumber ? this.box.value : "") + key).replace(/^0(?=\d)/, "").slice(0, MAX_DIGITS);
    this.midNumber = true;
    this.cardOf(this.box).changed();
  }

  next() {
    const boxes = [].concat(...this.cards.filter((card) => !card.element.hidden).map((card) => card.boxes));
    const after = boxes.indexOf(this.box) + 1;
    const card = this.box && this.cardOf(this.box);
    const onward = boxes.slice(after).concat(boxes.slice(0, after));
    this.select((card ? card.boxes.filter((box) => box !== this.box) : []).concat(onward).find((box) => !box.value));
    if (card) card.commit();
  }

  /** Make this the box that digits go into, or with none, put the keypad to rest. */
  select(box = null) {
    const left = this.box;
    this.box = box;
    this.midNumber = false;
    if (left) {
      left.classList.remove("box--active");
      const card = this.cardOf(left);
      if (card && !card.element.contains(box)) card.commit();
      if (!box) left.blur();
    }
    if (!this.pad) return;
    const lines = box ? ["Points for", box.dataset.whose] : this.idleLabel;
    lines.forEach((line, index) => (this.label.children[index].textContent = line));
    if (box) {
      box.classList.add("box--active");
      box.focus({ preventScroll: true });
      this.reveal(box);
    }
  }

  /** Scroll the box's card clear of the keypad, which on a narrow screen lies over the foot of the page. */
  reveal(box) {
    const side = this.pad.parentElement.getBoundingClientRect();
    const card = this.cardOf(box).element.getBoundingClientRect();
    const floor = side.left < card.right - 20 ? Math.min(side.top, window.innerHeight) : window.innerHeight;
    const { top, bottom } = card.height + 16 < floor ? card : box.getBoundingClientRect();
    if (bottom > floor) window.scrollBy(0, bottom - floor + 8);
    else if (top < 0) window.scrollBy(0, top - 8);
  }
}
