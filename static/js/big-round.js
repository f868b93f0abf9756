// A big round's page has only a few cards. Searching asks the server for others: see web/screens/big_round.py.
import { cards } from "./card.js";
import { announce, on } from "./here.js";
import { keypad } from "./keypad.js";
import { say } from "./server.js";
import { outbox } from "./slips.js";
import { pageOf, undrawn } from "./undrawn.js";
import { follow, goBy } from "./visits.js";

const PAUSE_MS = 250;
const byId = (id) => document.getElementById(id);
let pause = null;

/** Gives whether the cards are now those for what she has typed. It gives way if she goes on to anything else. */
async function search() {
  clearTimeout(pause);
  const box = byId("finder");
  if (!byId("find-table")) return false;
  const typed = box.value;
  const isWanted = () => document.contains(box) && box.value === typed && !keypad.box;
  try {
    await outbox.flush();
    await follow(`${box.form.getAttribute("action")}?${new URLSearchParams({ find: typed })}`, "changed", isWanted);
  } catch (error) {
    if (isWanted()) announce("failed", error.message);
    return false;
  }
  announce("failed", "");
  return isWanted();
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
  if ((await search()) && cards().length === 1) keypad.select(keypad.emptyBoxIn(cards()));
});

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
