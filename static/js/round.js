// The host's round screen: what is still needed, and the button that moves everyone.
import { cards } from "./card.js";
import { here, on } from "./here.js";
import { keypad } from "./keypad.js";
import { say } from "./server.js";
import { outbox } from "./slips.js";
import { visit } from "./visits.js";

const inState = (state) => cards().filter((card) => card.state === state);

const filled = (pattern, values) => pattern.replace(/\{(\w+)\}/g, (_, name) => values[name]);

function sentence(words, pattern, tables) {
  const list = words.lists[tables.length] || words.longList;
  return filled(pattern, { tables: filled(list, Object.assign({ more: tables.length - words.named }, tables)) });
}

/** What stands between this card and the move, if it would not be settled by saving it. */
function owed(words, card) {
  const { name: table, needs } = card.server;
  const { state } = card;
  if (state === "refused" || state === "claimed") return filled(words.owed.disputed, { table });
  if (state === "typing") return card.complete ? "" : filled(words.owed.typing, { table });
  if (needs && !card.onItsWay) return needs;
  return state === "unsent" ? filled(words.owed.unsent, { table }) : "";
}

function describe() {
  const line = document.getElementById("needs");
  if (!line) return;
  // Patterns from rules/needs_line.py.
  const words = JSON.parse(line.dataset.words);
  const needs = cards().map((card) => owed(words, card)).filter(Boolean);
  const questioned = inState("questioned").map((card) => card.server.name);
  if (needs.length) say(line, sentence(words, words.needed, needs));
  else if (questioned.length) say(line, sentence(words, words.questioned, questioned));
  else say(line, cards().every((card) => card.state === "saved") ? words.allIn : "");
  document.getElementById("go").classList.toggle("button--idle", needs.length > 0);
}

/** A question that has only now come up stops the move once. */
async function moveEveryone(go) {
  const seen = inState("questioned").map((card) => card.element);
  keypad.select();
  cards().forEach((card) => card.commit());
  await outbox.flush();
  if (!document.contains(go)) return;
  const stuck = cards().find((card) => card.state !== "saved" && !(card.state === "questioned" && seen.includes(card.element)));
  if (!stuck) return visit(go.form.getAttribute("action"), new URLSearchParams({ csrf_token: here().token, go: go.value }));
  stuck.element.hidden = false;
  const { top, height } = stuck.element.getBoundingClientRect();
  window.scrollBy(0, top - Math.max((window.innerHeight - height) / 3, 0));
  keypad.select(keypad.emptyBoxIn([stuck]));
}

on("drawn", describe);
document.addEventListener("click", ({ target }) => target.id === "go" && moveEveryone(target));
