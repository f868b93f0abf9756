// The host's round screen: what is still needed, and the button that moves everyone.
import { cards } from "./card.js";
import { csrfToken, on } from "./here.js";
import { keypad } from "./keypad.js";
import { say } from "./server.js";
import { outbox } from "./slips.js";
import { pageOf, undrawn } from "./undrawn.js";
import { visit } from "./visits.js";

// The tables whose winners were changed by the last tap on the button, with no look at the card.
let overturned = [];

const winners = (card) => card.all(".mark").map((mark) => mark.className).join();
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
  const tables = cards().concat(undrawn());
  const needs = tables.map((card) => owed(words, card)).filter(Boolean);
  const questioned = tables.filter((card) => card.state === "questioned" || overturned.includes(card.element));
  if (needs.length) say(line, sentence(words, words.needed, needs));
  else if (questioned.length) say(line, sentence(words, words.questioned, questioned.map((card) => card.server.name)));
  else say(line, tables.every((card) => card.state === "saved") ? words.allIn : "");
  document.getElementById("go").classList.toggle("button--idle", needs.length > 0);
}

/** A question that has only now come up stops the move once. So does a correction that changes who moves. */
async function moveEveryone(go) {
  const seen = inState("questioned").map((card) => card.element);
  const corrected = cards().filter((card) => card.draft && card.element.querySelector(".mark") && go.value === "move");
  const before = corrected.map(winners);
  keypad.select();
  cards().forEach((card) => card.commit());
  await outbox.flush();
  if (!document.contains(go)) return;
  overturned = corrected.filter((card, index) => winners(card) !== before[index]).map((card) => card.element);
  describe();
  const isClear = (card) => card.state === "saved" || (card.state === "questioned" && seen.includes(card.element));
  const stuck = cards().find((card) => !isClear(card) || overturned.includes(card.element));
  const held = undrawn().filter((table) => table.isHeld);
  if (!stuck && held.length) return visit(pageOf(held));
  if (!stuck) return visit(go.form.getAttribute("action"), new URLSearchParams({ csrf_token: csrfToken(), go: go.value }));
  stuck.element.hidden = false;
  const { top, height } = stuck.element.getBoundingClientRect();
  window.scrollBy(0, top - Math.max((window.innerHeight - height) / 3, 0));
  keypad.select(keypad.emptyBoxIn([stuck]));
}

on("drawn", describe);
document.addEventListener("click", ({ target }) => target.id === "go" && moveEveryone(target));
