// A big round's page has only a few cards. Searching asks the server for others: see web/screens/big_round.py.
import { cards } from "./card.js";
import { on } from "./here.js";
import { keyOf, keypad } from "./keypad.js";
import { say } from "./server.js";
import { outbox } from "./slips.js";
import { isDoubleTap } from "./taps.js";
import { pageOf, undrawn } from "./undrawn.js";
import { follow, goBy } from "./visits.js";

const PAUSE_MS = 250;
const byId = (id) => document.getElementById(id);
const OUT_OF_TOUCH = "No other table can be found until the connection is back. Keep its scores for then.";
const NOT_ENTERED = "Points typed before the table came up were not entered. Tap its box, and type them again.";
const ALREADY_IN = "This table is already in, so nothing was changed. Tap its box to correct it, or search again.";
let pause = null;
let toTryAgain = false;
// The keys that she has pressed since Enter, while her table is on its way.
let held = null;

/** Gives whether the cards are now those for what she has typed. It gives way if she goes on to anything else. */
async function search() {
  clearTimeout(pause);
  const box = byId("finder");
  if (!byId("find-table")) return false;
  const typed = box.value;
  toTryAgain = false;
  const isWanted = () => document.contains(box) && box.value === typed && !keypad.box;
  try {
    await outbox.flush();
    await follow(`${box.form.getAttribute("action")}?${new URLSearchParams({ find: typed })}`, "changed", isWanted);
  } catch (error) {
    toTryAgain = isWanted();
    if (toTryAgain) stop(OUT_OF_TOUCH);
    return false;
  }
  return isWanted();
}

/** She types without looking, and points that landed in the search would name some other table. So she leaves it. */
function stop(words) {
  Object.assign(byId("chosen").firstElementChild, { className: "problem", textContent: words });
  if (document.activeElement === byId("finder")) byId("chosen").focus();
}

/** Whether these keys can only be points for that many boxes. Anything else may be a second thought, or the next table. */
const arePoints = (keys, boxes) => new RegExp(`^(\\d+Next){0,${boxes - 1}}(\\d+(Next)?)?$`).test(keys.join(""));

function goOnToThePoints(keys) {
  const box = cards().length === 1 && keypad.emptyBoxIn(cards());
  if (box && arePoints(keys, cards()[0].boxes.filter(({ value }) => !value).length)) {
    keypad.select(box);
    keys.forEach((key) => keypad.press(key));
  } else if (!box && cards().length === 1 && byId("keypad")) stop(ALREADY_IN);
  else if (keys.length) stop(NOT_ENTERED);
  else if (cards().length === 1) readyForTheNext();
}

function readyForTheNext() {
  const box = byId("finder");
  box.focus();
  box.setSelectionRange(0, box.value.length);
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("#find-table input")) return;
  clearTimeout(pause);
  pause = setTimeout(search, PAUSE_MS);
});

// Enter goes on to the points, if there is no doubt which table she means.
document.addEventListener("submit", async (event) => {
  if (event.target.id !== "find-table") return;
  event.preventDefault();
  const { value, selectionStart, selectionEnd } = byId("finder");
  // An Enter too many, after the last table was saved.
  if (value && selectionEnd - selectionStart === value.length) return;
  // So that a bounce is not taken for Next, which would skip the first team's box.
  isDoubleTap("Next");
  const keys = (held = []);
  const found = await search();
  held = null;
  if (found) goOnToThePoints(keys);
});

function hold(event, key) {
  event.preventDefault();
  event.stopImmediatePropagation();
  if (key !== "Next" || /\d/.test(held[held.length - 1])) held.push(key);
}

document.addEventListener("keydown", (event) => {
  const key = keyOf(event) || (event.key.length === 1 && !event.ctrlKey && !event.metaKey && "Letter");
  if (held && key && event.target.id === "finder") hold(event, key);
}, true);
document.addEventListener("click", (event) => {
  if (held && event.target.matches("#keypad [data-key]")) hold(event, event.target.dataset.key);
}, true);

on("touch", async (trouble) => !trouble && toTryAgain && (await search()) && stop(NOT_ENTERED));

// Reload, Back and a redraw must bring the same cards, though they no longer belong to the list that chose them.
on("page", () => byId("find-table") && goBy(byId("round").getAttribute("action")));

// The next cards do not come unasked, since digits typed while they loaded would be lost.
on("filled", () => {
  if (!byId("find-table")) return;
  byId("finder").value ? readyForTheNext() : byId("onward").focus();
});

on("drawn", () => {
  const link = byId("unsaved-elsewhere");
  if (!link) return;
  const unsaved = undrawn().filter((table) => table.isHeld && table.state !== "sending");
  link.hidden = !unsaved.length;
  if (link.hidden) return;
  link.href = pageOf(unsaved);
  say(link, `Not saved yet: ${unsaved.length > 1 ? `${unsaved.length} other tables` : unsaved[0].server.name}`);
});
