// The host's round screen: what is still needed, and the button that moves everyone.
import "./finder.js";
import { Scoring } from "./scoring.js";
import { fill, say } from "./server.js";

const form = document.getElementById("round");
const go = document.getElementById("go");
const needsLine = document.getElementById("needs");
// Patterns from rules/needs_line.py.
const words = JSON.parse(needsLine.dataset.words);
const scoring = new Scoring(form, {
  address: location.pathname,
  changed: describe,
  heard: (news) => news.aside && fill(document.getElementById("aside"), news.aside.trim()),
  leftover({ key, round, table }) {
    const notice = scoring.tell(`A result that you typed for table ${table} in round ${round} was not confirmed. `, key);
    const link = Object.assign(document.createElement("a"), { href: `${round}#table-${table}`, textContent: "Check it" });
    notice.lastChild.before(link);
  },
});
const { cards, keypad } = scoring;

const inState = (state) => cards.filter((card) => card.state === state);

const filled = (pattern, values) => pattern.replace(/\{(\w+)\}/g, (_, name) => values[name]);

function sentence(pattern, tables) {
  const list = words.lists[tables.length] || words.longList;
  return filled(pattern, { tables: filled(list, Object.assign({ more: tables.length - words.named }, tables)) });
}

/** What stands between this card and the move, if it would not be settled by saving it. */
function owed(card) {
  const { name: table, needs } = card.server;
  if (card.state === "unsent") return filled(words.owed.unsent, { table });
  if (card.state === "refused" || card.state === "claimed") return filled(words.owed.disputed, { table });
  if (card.state === "typing") return card.complete ? "" : filled(words.owed.typing, { table });
  return card.state === "sending" ? "" : needs;
}

function describe() {
  const needs = cards.map(owed).filter(Boolean);
  const questioned = inState("questioned").map((card) => card.server.name);
  let line = inState("saved").length === cards.length ? words.allIn : "";
  if (questioned.length) line = sentence(words.questioned, questioned);
  if (needs.length) line = sentence(words.needed, needs);
  say(needsLine, line);
  go.classList.toggle("button--idle", needs.length > 0);
}

go.addEventListener("click", async () => {
  const seen = inState("questioned");
  keypad.select();
  await Promise.all(cards.map((card) => (card.dirty || card.outbox ? card.commit() : null)));
  const stuck = cards.find((card) => card.state !== "saved" && !(card.state === "questioned" && seen.includes(card)));
  if (stuck) {
    stuck.element.hidden = false;
    stuck.element.scrollIntoView({ block: "center" });
    keypad.select(stuck.boxes.find((box) => !box.value));
    return;
  }
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: go.name, value: go.value }));
  form.submit();
});

// Digits must not go on landing in a box that the search has hidden.
document.addEventListener("focusin", ({ target }) => target.id === "finder" && keypad.select());

scoring.start();
keypad.next();
