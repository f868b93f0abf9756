// The round screen: ties the cards, the keypad and the button together, and follows other screens.
import { Card, readCard, stepTally } from "./card.js";
import { Keypad } from "./keypad.js";
import { ask, fill, poll } from "./server.js";

const form = document.getElementById("round");
const go = document.getElementById("go");
const outOfTouch = document.getElementById("out-of-touch");
const room = {
  saveUrl: form.dataset.save,
  drafts: form.dataset.drafts,
  token: form.elements.csrf_token.value,
  cardChanged(card) {
    keypad.prepare(card);
    if (ready) describe();
  },
  cardSaved: () => ready && hurry(),
};
const cards = Array.from(form.querySelectorAll(".card"), (element) => new Card(element, room));
const keypad = new Keypad(form, cards);
let ready = false;
let unreachable = "";

const inState = (...states) => cards.filter((card) => states.includes(card.state));

function listed(words) {
  const few = words.length > 3 ? words.slice(0, 2).concat(`${words.length - 2} more tables`) : words;
  return few.length > 1 ? `${few.slice(0, -1).join(", ")} and ${few[few.length - 1]}` : few.join("");
}

/** What stands between this card and the move, if it would not be settled by saving it. */
function owed(card) {
  const { name, needs } = card.server;
  if (card.state === "unsent") return `${name} to be sent`;
  if (card.state === "refused") return `a look at ${name}`;
  if (card.state === "typing") return card.complete ? "" : `${name}’s points`;
  return card.state === "sending" ? "" : needs;
}

function describe() {
  const needs = cards.map(owed).filter(Boolean);
  const questioned = inState("questioned").map((card) => card.server.name);
  let words = inState("saved").length === cards.length ? "Every table is in." : "";
  if (questioned.length) words = `Check ${listed(questioned)}. If it is right, carry on.`;
  if (needs.length) words = `Still needed: ${listed(needs)}.`;
  const line = document.getElementById("needs");
  if (line.textContent !== words) line.textContent = words;
  go.classList.toggle("button--idle", needs.length > 0);
  const trouble = inState("unsent").map((card) => card.failed)[0] || unreachable;
  const warning = trouble && `${trouble} What you type is kept, and sent as soon as it can be.`;
  if (outOfTouch.textContent !== warning) outOfTouch.textContent = warning;
  outOfTouch.hidden = !trouble;
}

async function carryOn() {
  const seen = inState("questioned");
  keypad.select();
  await Promise.all(cards.map((card) => (card.dirty || card.outbox ? card.commit() : null)));
  const stuck = cards.find((card) => card.state !== "saved" && !(card.state === "questioned" && seen.includes(card)));
  if (stuck) {
    stuck.element.scrollIntoView({ block: "center" });
    keypad.select(stuck.boxes.find((box) => !box.value));
    return;
  }
  const choice = Object.assign(document.createElement("input"), { type: "hidden", name: go.name, value: go.value });
  form.append(choice);
  form.submit();
}

form.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const card = button && keypad.cardOf(button);
  if (button && button.type === "submit") event.preventDefault();
  if (button === go) carryOn();
  if (card && button.dataset.step) {
    stepTally(button);
    if (keypad.isTypingIn(card)) card.changed();
    else card.commit();
  } else if (card) {
    card.element.querySelector(".menu").open = false;
    card.act(button.value);
  }
});

form.addEventListener("change", ({ target }) => target.type === "radio" && keypad.cardOf(target).commit());

async function catchUp() {
  const news = await ask(`${form.dataset.changes}?since=${form.dataset.revision}`);
  if (!news) return;
  const movedOn = news.stage !== form.dataset.stage;
  const redraw = news.setup !== form.dataset.setup;
  if (redraw && !movedOn && !cards.some((card) => card.dirty || card.outbox)) return location.replace(location.pathname);
  document.getElementById("moved-on").hidden = !movedOn && !redraw;
  form.dataset.revision = news.revision;
  if (news.aside) fill(document.getElementById("aside"), news.aside.trim());
  for (const fresh of news.cards.map(readCard)) {
    const card = cards.find(({ number }) => number === fresh.dataset.table);
    // Digits meant for an empty box must not land on a result that has just come in.
    if (card && card.offer(fresh) && card.complete && card.element.contains(keypad.box)) keypad.select();
  }
}

cards.forEach((card) => card.restoreDraft());
ready = true;
describe();
keypad.next();
const hurry = poll(catchUp, (trouble) => {
  unreachable = trouble;
  describe();
});
