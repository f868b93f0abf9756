// Typing in the sheets: which box the keypad fills, walking on to the next, and finishing.
import * as cells from "./cells.js";
import { narrow } from "./finder.js";
import { announce, csrfToken, on } from "./here.js";
import { focus } from "./keypad.js";
import { label } from "./keypad-label.js";
import { isDoubleTap } from "./taps.js";
import { Grid } from "./totals-grid.js";
import { onLeaving, visit } from "./visits.js";

// A number that she has stopped typing is saved without waiting for Next.
const PAUSE_MS = 1500;
// Shorter than on the round screen, since two quick taps on Next are how she passes an empty Buncos.
const BOUNCE_MS = 130;
const byId = (id) => document.getElementById(id);
let grid = null;
let box = null;
// What this box has held since she chose it. Until she types, the first digit replaces what is there.
let held = [];
let pause = null;
// How the page came up, until its first news has been drawn.
let arrived = null;

function draw() {
  if (!grid || grid.mark < 0) return;
  grid.draw(box && grid.rowOf(box));
  const row = box && grid.rowOf(box);
  const name = row && row.element.querySelector("strong");
  const heading = name ? `${box.previousElementSibling.textContent} for` : box ? "How many" : "Tap a name";
  label(byId("totals-keypad-for"), heading, name ? name.textContent : box ? "rounds were played?" : "or a number to change");
}

function mark(isOn) {
  box.classList.toggle("figure--active", isOn);
  grid.rowOf(box).element.classList.toggle("sheet--active", isOn);
}

/** Make this the box that digits go into, or with none, put the keypad to rest. Leaving a box saves it. */
function select(next) {
  if (box) mark(false);
  if (box && !next) box.blur();
  [box, held] = [next || null, []];
  clearTimeout(pause);
  cells.flush();
  if (box) {
    mark(true);
    byId("totals-keypad-for").classList.remove("keypad__for--lost");
    reveal();
  }
  draw();
}

/** Scroll its row clear of the headings, and of the keypad where that lies over the foot of the page. */
function reveal() {
  focus(box);
  const { element } = grid.rowOf(box);
  const [row, side] = [element, grid.form.querySelector(".round__side")].map((part) => part.getBoundingClientRect());
  const ceiling = element.matches(".sheet") ? byId("totals-head").offsetHeight : 0;
  const floor = side.left < row.right - 20 ? Math.min(side.top, window.innerHeight) : window.innerHeight;
  const { top, bottom } = row.height + 16 < floor - ceiling ? row : box.getBoundingClientRect();
  if (bottom > floor) window.scrollBy(0, bottom - floor + 8);
  else if (top < ceiling) window.scrollBy(0, top - ceiling - 8);
}

function write(digits) {
  const text = digits.replace(/\D/g, "").replace(/^0+(?=\d)/, "").slice(0, box.maxLength);
  const seen = [grid.storedIn(box), ...held];
  held.push((box.value = text));
  const words = `${box.getAttribute("aria-label")} (${text || "erased"})`;
  cells.put({ id: box.dataset.cell, url: grid.form.getAttribute("action"), text, seen, words });
  clearTimeout(pause);
  pause = setTimeout(cells.flush, PAUSE_MS);
}

const showing = () => grid.rows.filter((row) => !row.element.hidden);

function awaitedAfter(row) {
  const index = grid.rows.indexOf(row);
  const onward = grid.rows.slice(index + 1).concat(grid.rows.slice(0, Math.max(index, 0)));
  const found = onward.find((one) => !one.element.hidden && grid.isAwaited(one));
  return found && found.boxes[0];
}

function next() {
  const row = grid.rowOf(box);
  const sibling = row.boxes.slice(row.boxes.indexOf(box) + 1).find((one) => !grid.isWorkedOut(one));
  const finder = byId("finder");
  if (sibling || !finder || !finder.value) return select(sibling || awaitedAfter(row));
  // She had to search for that sheet, and so will for the next.
  select();
  finder.value = "";
  narrow();
  finder.focus();
}

function press(key) {
  if (!box) return byId("totals-keypad-for").classList.add("keypad__for--lost");
  if (key === "Next") return next();
  const sofar = held.length ? held[held.length - 1] : key === "Erase" ? box.value : "";
  write(key === "Erase" ? sofar.slice(0, -1) : sofar + key);
  reveal();
}

function step(by) {
  const [rows, row] = [showing(), grid.rowOf(box)];
  const other = rows[rows.indexOf(row) + by];
  if (other) select(other.boxes[row.boxes.indexOf(box)]);
}

async function leave(go) {
  select();
  await cells.flush();
  if (!document.contains(go)) return;
  const left = cells.ours();
  if (!left.length) return visit(go.form.getAttribute("action"), new URLSearchParams({ csrf_token: csrfToken(), go: go.value }));
  // One that was refused already has its notice.
  if (left.some((cell) => !cell.refusal)) announce("failed", `Not everything is saved yet. ${cells.trouble}`);
}

on("page", ({ how }) => {
  const form = byId("totals");
  const was = how === "changed" && box && document.contains(box) ? box : null;
  [grid, box, arrived] = [form && new Grid(form), form && was, how];
  if (box) mark(true);
  cells.flush();
  announce("cells");
});

function take(news) {
  if (!grid || !news.grid) return;
  grid.take(news);
  draw();
  if (arrived && arrived !== "changed") select(awaitedAfter(null));
  arrived = null;
}

on("news", take);
on("stored", take);
on("cells", draw);
onLeaving(cells.flush);

document.addEventListener("mousedown", (event) => event.target.closest(".sheet__who") && event.preventDefault());
document.addEventListener("click", (event) => {
  if (!grid) return;
  const { target } = event;
  const { key } = target.dataset;
  if (key && !(isDoubleTap(key, BOUNCE_MS) && key === "Next")) press(key);
  else if (target.matches(".figure")) select(target);
  else if (target.closest(".sheet__who")) select(grid.rowOf(target).boxes[0]);
  else if (target.id === "totals-go") leave(target);
});
document.addEventListener("focusin", ({ target }) => {
  if (grid && target.matches(".figure") && target !== box) select(target);
  // Digits must not go on landing in a box that the search has hidden.
  if (grid && target.id === "finder") select();
});
document.addEventListener("input", ({ target }) => target === box && write(box.value));
document.addEventListener("submit", (event) => event.target.id === "totals" && event.preventDefault());
document.addEventListener("keydown", (event) => {
  if (!grid || event.ctrlKey || event.metaKey || event.altKey) return;
  const key = { Enter: "Next", Backspace: "Erase", Delete: "Erase" }[event.key] || event.key;
  const by = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (event.target.id === "finder") {
    if (key !== "Next") return;
    const [first] = showing().filter((row) => grid.isAwaited(row)).concat(showing());
    select(first && first.boxes[0]);
  } else if (by && box) step(by);
  else if (!/^(\d|Next|Erase)$/.test(key) || (key === "Next" && event.target.matches("a, button"))) return;
  else if (!event.repeat || key === "Erase") press(key);
  event.preventDefault();
});
document.addEventListener("visibilitychange", cells.flush);
