// A table's own screen: a running tally, or just the result.
import { cards } from "./card.js";
import { keep, recall } from "./device.js";
import { on } from "./here.js";
import { keypad } from "./keypad.js";
import { noteSaved, RunningTally } from "./running-tally.js";
import { isDoubleTap } from "./taps.js";

// Quick taps on +1 are meant. Three of a kind cannot be rolled twice in this time.
const ONE_ROLL_MS = 700;
let mode = "result";

function tally() {
  const element = document.getElementById("running");
  return element && new RunningTally(element, cards()[0]);
}

function show(wanted) {
  mode = wanted;
  document.querySelector(`[name=mode][value=${mode}]`).checked = true;
  document.getElementById("running").hidden = mode !== "tally";
  document.getElementById("result").hidden = mode === "tally";
}

function switchTo(wanted) {
  keypad.select();
  show(wanted);
  keypad.begin();
}

on("page", ({ how }) => {
  const running = tally();
  if (!running) return;
  running.resume();
  const { card, draft } = running;
  const isOpen = !card.draft && (draft || (!card.hasResult && !card.scores.length));
  if (how !== "changed") mode = (isOpen && recall("mode")) || "result";
  show(mode);
  if (mode === "tally") keypad.select();
  else if (how !== "changed") keypad.begin();
  running.draw();
});

on("drawn", () => {
  const running = tally();
  if (!running || running.kept.seats.join() !== running.seats.join()) return;
  const { card, kept } = running;
  const typedInstead = card.onItsWay && card.onItsWay.key !== kept.handedIn && !running.draft;
  if (typedInstead || running.score.points.join() === card.server.points) running.giveWay();
  running.draw();
});

on("answer", ({ slip, answer }) => answer.verdict === "saved" && noteSaved(slip, answer.revision));

document.addEventListener("change", ({ target }) => {
  if (target.name !== "mode") return;
  keep("mode", target.value);
  switchTo(target.value);
});

// The keypad is ready as soon as it is unfolded.
document.addEventListener("toggle", ({ target }) => target.id === "early" && switchTo(mode), true);

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".roll, #undo, #same-roll, #hand-in");
  if (!button) return;
  const repeats = isDoubleTap(button, button.id ? undefined : ONE_ROLL_MS);
  if (repeats && !button.matches(".roll--plain")) return;
  if (button.id === "undo") tally().undo();
  else if (button.id === "same-roll") tally().countOnce();
  else if (button.id !== "hand-in") tally().add(button.dataset);
  else {
    tally().handIn();
    switchTo("result");
  }
});
