// What the host's round screen and a table's phone share: taps on the cards, and drawing them again.
import { cardOf, cards, drawTally } from "./card.js";
import { narrow } from "./finder.js";
import { announce, here, on } from "./here.js";
import { keypad } from "./keypad.js";
import { morph } from "./morph.js";
import { parse } from "./server.js";
import { isOurs, outbox, placeOf, tapFor } from "./slips.js";
import { isDoubleTap } from "./taps.js";
import { onLeaving } from "./visits.js";

const MINUS_MS = 600;
const added = new WeakMap();

function draw() {
  cards().forEach((card) => card.draw());
  document.querySelectorAll(".tally").forEach(drawTally);
  keypad.draw();
  announce("drawn");
}

function offer(html) {
  const fresh = parse(html).querySelector(".card");
  const card = cardOf(document.getElementById(fresh.id));
  if (!card || fresh.dataset.round !== card.server.round || Number(fresh.dataset.revision) < card.place.revision) return;
  const reseated = fresh.dataset.seats !== card.server.seats;
  // The rest of such a page names the same people, so the card waits for it.
  if (reseated && here().watches.includes("seats")) return;
  morph(card.element, fresh);
}

function tapped(event) {
  const button = event.target.closest("button");
  const tally = button && button.closest(".tally");
  const [, table] = (button && button.name.match(/^t(\d+)-do$/)) || [];
  if (tally) {
    // The minus may come up under the finger, and is then never what a quick second tap meant.
    const isNewMinus = button.dataset.step < 0 && Date.now() - added.get(tally) < MINUS_MS;
    if (isDoubleTap(tally) || isNewMinus) return;
    if (button.dataset.step > 0) added.set(tally, Date.now());
    outbox.send(tapFor(placeOf(tally.closest("[data-round]").dataset), tally.dataset, Number(button.dataset.step)));
  } else if (table) {
    event.preventDefault();
    const card = cardOf(document.getElementById(`table-${table}`));
    for (const menu of card.all("details")) menu.open = false;
    if (!isDoubleTap(button)) card.answer(button.value, button.dataset.says);
  }
}

document.addEventListener("click", tapped);
document.addEventListener("submit", (event) => event.target.id === "round" && event.preventDefault());
document.addEventListener("change", ({ target }) => target.matches(".card [type=radio]") && cardOf(target).choose());

on("slips", draw);
on("page", ({ how }) => {
  draw();
  if (how !== "changed") keypad.begin();
});
on("answer", ({ slip, answer }) => {
  if (answer.html && isOurs(slip)) offer(answer.html);
  narrow();
});
on("cards", (fresh) => {
  fresh.forEach(offer);
  narrow();
  draw();
});
onLeaving(() => {
  cards().forEach((card) => card.commit());
  return outbox.flush();
});
