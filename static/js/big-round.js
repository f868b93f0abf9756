// A big round's page has only a few cards. Searching asks the server for others: see web/screens/big_round.py.
import { cards } from "./card.js";
import { on } from "./here.js";
import { keyOf, keypad } from "./keypad.js";
import { say } from "./server.js";
import { outbox } from "./slips.js";
import { pageOf, undrawn } from "./undrawn.js";
import { follow, goBy } from "./visits.js";

const PAUSE_MS = 250;
const byId = (id) => document.getElementById(id);
const OUT_OF_TOUCH = "No other table can be found until the connection is back. Keep its scores for then.";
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
    if (toTryAgain) Object.assign(byId("chosen").firstElementChild, { className: "problem", textContent: OUT_OF_TOUCH });
    return false;
  }
  return isWanted();
}

/** She types without looking, and points that landed in the search would name some other table. */
function leaveSearch() {
  if (document.activeElement === byId("finder")) byId("chosen").focus();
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
  const keys = (held = []);
  const found = await search();
  if (held === keys) held = null;
  if (found && cards().length !== 1) return;
  const box = found && keypad.emptyBoxIn(cards());
  if (box) keypad.select(box);
  while (box && keypad.box && keys.length) keypad.press(keys.shift());
  if (!box || keys.length) leaveSearch();
});

document.addEventListener("keydown", (event) => {
  if (!held || !keyOf(event) || event.target.id !== "finder") return;
  event.preventDefault();
  event.stopImmediatePropagation();
  held.push(keyOf(event));
}, true);

on("touch", (trouble) => !trouble && toTryAgain && search());

// Reload, Back and a redraw must bring the same cards, though they no longer belong to the list that chose them.
on("page", () => byId("find-table") && goBy(byId("round").getAttribute("action")));

// The next cards do not come unasked, since digits typed while they loaded would be lost.
on("filled", () => {
  if (!byId("find-table")) return;
  const box = byId("finder");
  if (!box.value) return byId("onward").focus();
  box.focus();
  box.setSelectionRange(0, box.value.length);
});

on("drawn", () => {
  const link = byId("unsaved-elsewhere");
  if (!link) return;
  const held = undrawn().filter((table) => table.isHeld && table.state !== "sending");
  link.hidden = !held.length;
  if (link.hidden) return;
  link.href = pageOf(held);
  say(link, `Not saved yet: ${held.length > 1 ? `${held.length} other tables` : held[0].server.name}`);
});
