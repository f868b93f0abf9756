// What was not saved, and whether the computer can be reached. It lies over the page, so that nothing shifts.
import * as cells from "./cells.js";
import { on } from "./here.js";
import { isUnsent, samePlace } from "./outbox.js";
import { isGone, say, signedOut } from "./server.js";
import { outbox } from "./slips.js";

// A notice that has just appeared, or moved up, is not what the finger was aiming for.
const SETTLE_MS = 600;
const NAMED = 2;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const stripWords = element("span", {});
const strip = element("p", { id: "out-of-touch", className: "notices__strip", hidden: true }, stripWords);
// Her home screen then asks for the link. An icon on a home screen has no address bar to paste it into.
const wayIn = element("a", { className: "button button--main", href: document.documentElement.dataset.online }, "Sign in again");
const list = element("div", { id: "not-saved", className: "notices__list" });
const notices = element("section", { id: "notices", className: "notices" }, strip, list);
notices.setAttribute("aria-label", "Notices");
strip.setAttribute("role", "status");
list.setAttribute("role", "alert");
document.body.append(notices);

let outOfTouch = "";
let failedVisit = "";
let drawn = "[]";
let drawnAt = 0;

/** Each thing once, with how many times it was entered. */
function listed(slips) {
  const words = slips.map((slip) => slip.words);
  return Array.from(new Set(words), (one) => {
    const times = words.filter((other) => other === one).length;
    return times > 1 ? `${one} (${times} times)` : one;
  });
}

/** Those at one table that have the same reason and the same buttons share a notice. */
function groups(slips) {
  const terms = ({ refusal }) => [refusal.reason, ...refusal.choices.map(({ label }) => label)].join();
  const found = [];
  for (const slip of slips) {
    const group = found.find(([first]) => samePlace(first, slip) && terms(first) === terms(slip));
    if (group) group.push(slip);
    else found.push([slip]);
  }
  return found;
}

function button(label, act) {
  const onclick = () => Math.abs(performance.now() - drawnAt) > SETTLE_MS && act();
  return element("button", { type: "button", className: "button", onclick }, label);
}

function notice(heading, lines, buttons) {
  const words = element("div", { className: "unsaved__words" }, element("h2", {}, heading), ...lines);
  return element("div", { className: "unsaved" }, words, element("div", { className: "unsaved__answers" }, ...buttons));
}

/** Whatever keeps things as they are comes first, as on a card. */
function refused(slips) {
  const [{ where, refusal }] = slips;
  const choices = slips.map((slip) => [slip.key, slip.refusal.choices]);
  const what = listed(slips).join("; ");
  return notice(
    `Not saved: ${where}`,
    [element("p", {}, element("strong", {}, `${what[0].toUpperCase()}${what.slice(1)}.`)), element("p", {}, refusal.reason)],
    [
      button(refusal.dismiss, () => slips.forEach(({ key }) => outbox.dismiss(key))),
      ...refusal.choices.map(({ label }, n) => button(label, () => choices.forEach(([key, own]) => outbox.choose(key, own[n])))),
    ],
  );
}

function refusedCell(cell) {
  const { reason, clash, stored } = cell.refusal;
  const keep = clash ? (stored === null ? "Leave it empty" : `Keep ${stored}`) : "OK";
  const buttons = [button(keep, () => cells.forget(cell))];
  if (clash) buttons.push(button(cell.text ? `Use ${cell.text}` : "Erase it", () => cells.insist(cell)));
  return notice(`Not saved: ${cell.words}`, [element("p", {}, reason)], buttons);
}

function drawStrip() {
  const unsent = listed(outbox.slips.filter(isUnsent).concat(cells.unsent()));
  const trouble = (unsent.length && (outbox.trouble || cells.trouble)) || outOfTouch;
  const more = unsent.length > NAMED ? `; and ${unsent.length - NAMED} more` : "";
  const kept = unsent.length ? `Not sent yet: ${unsent.slice(0, NAMED).join("; ")}${more}.` : "What you enter is kept here.";
  strip.hidden = !trouble;
  say(stripWords, trouble && (isGone && !unsent.length ? trouble : `${trouble} ${kept}`));
  strip.classList.toggle("notices__strip--signed-out", signedOut);
  if (!signedOut) wayIn.remove();
  else if (!wayIn.parentNode) strip.append(wayIn);
}

function draw() {
  drawStrip();
  const slips = outbox.slips.filter((slip) => slip.state === "refused");
  const wanted = JSON.stringify(slips.map(({ key, refusal }) => [key, refusal]).concat(cells.refused(), failedVisit || []));
  if (wanted === drawn) return;
  [drawn, drawnAt] = [wanted, performance.now()];
  list.textContent = "";
  list.append(...groups(slips).map(refused), ...cells.refused().map(refusedCell));
  if (failedVisit) list.append(notice("That did not go through", [element("p", {}, failedVisit)], [button("OK", () => tell(""))]));
}

function tell(words) {
  failedVisit = words;
  draw();
}

on("slips", draw);
on("cells", draw);
on("failed", tell);
on("page", ({ how }) => tell(how === "changed" ? failedVisit : ""));
on("touch", (trouble) => {
  outOfTouch = trouble;
  drawStrip();
});
