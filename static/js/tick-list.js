// Keeps a guest list's check boxes and the names box saying the same, and brings both back after a reload.
import { isDoubleTap } from "./taps.js";

const names = document.getElementById("players");
const notes = document.getElementById("list-notes");

const key = (name) => name.trim().replace(/\s+/g, " ").replace(/[‘’]/g, "'").toLowerCase();
const ticks = (within = notes) => Array.from(within.querySelectorAll("[name=tick]"));
const nameOf = (tick) => tick.parentNode.querySelector("strong").textContent;
const lines = () => names.value.split("\n").filter((line) => line.trim());
let linesBefore = [];

/** A last line break stays, or what she pastes next would run on from the last name. */
export function setNames(text) {
  names.value = text && /\n$/.test(names.value) && !/\n$/.test(text) ? `${text}\n` : text;
  linesBefore = lines();
}

/** Gives a function that says whether one more of a name is left, and counts it off. */
function supply(list) {
  const left = new Map();
  for (const name of list.map(key)) left.set(name, (left.get(name) || 0) + 1);
  return (name) => left.get(key(name)) > 0 && Boolean(left.set(key(name), left.get(key(name)) - 1));
}

function showCount() {
  const count = document.getElementById("tick-count");
  if (count) count.textContent = ticks().filter((tick) => tick.checked).length;
}

function boxFollows(tapped) {
  const keys = new Set(tapped.map(nameOf).map(key));
  const wanted = ticks().filter((tick) => tick.checked).map(nameOf).filter((name) => keys.has(key(name)));
  const take = supply(wanted);
  setNames([...lines(), ...wanted].filter((line) => !keys.has(key(line)) || take(line)).join("\n"));
  showCount();
}

/** A row stays with its line while she fixes the spelling. The server judges whether it is still one person. */
function followSpelling() {
  const [before, now] = [linesBefore, lines()];
  linesBefore = now;
  const changed = now.map((line, at) => at).filter((at) => now[at] !== before[at]);
  if (now.length !== before.length || changed.length !== 1) return;
  const [old, name] = [key(before[changed[0]]), now[changed[0]].trim()];
  const tick = ticks().find((one) => one.checked && key(nameOf(one)) === old);
  const isAlike = old[0] === key(name)[0] || old.slice(-2) === key(name).slice(-2);
  if (!tick || !isAlike) return;
  const row = tick.parentNode;
  const field = row.querySelector("[name=respelled]") || row.appendChild(document.createElement("input"));
  Object.assign(field, { type: "hidden", name: "respelled", value: `${tick.value}:${name}` });
  row.querySelector("strong").textContent = name;
}

function ticksFollow() {
  followSpelling();
  const take = supply(lines());
  const all = ticks();
  // Of namesakes, one who is checked stays so.
  for (const tick of [...all.filter((one) => one.checked), ...all.filter((one) => !one.checked)]) tick.checked = take(nameOf(tick));
  showCount();
}

/** With this page's entry in the history, which a new visit does not share. */
export function remember() {
  if (!notes) return;
  const { as_typed: asTyped, began_with: beganWith } = names.form.elements;
  const list = (asTyped || notes.querySelector(".ticks")) && {
    notes: notes.innerHTML,
    names: names.value,
    checked: ticks().filter((tick) => tick.checked).map((tick) => tick.value),
    asTyped: Boolean(asTyped && asTyped.checked),
    // So that saving an old list still asks before it undoes a newer change.
    beganWith: beganWith && beganWith.value,
  };
  if (!list && !history.state) return;
  try {
    history.replaceState(list ? { list } : null, "");
  } catch (error) {
    // Too long a list, or too many changes at once for Safari. The page itself still has it all.
  }
}

/** Whether there was anything to bring back. */
export function recall() {
  const { list } = history.state || {};
  if (!notes || !list) return false;
  notes.innerHTML = list.notes;
  names.value = list.names;
  linesBefore = lines();
  const checked = new Set(list.checked);
  for (const tick of ticks()) tick.checked = checked.has(tick.value);
  if (list.asTyped) names.form.elements.as_typed.checked = true;
  if (list.beganWith) names.form.elements.began_with.value = list.beganWith;
  showCount();
  return true;
}

/** A list that has just been read is above the box, and perhaps off the screen. */
export function showNews() {
  const news = document.getElementById("list-news");
  if (!news) return;
  news.focus();
  news.scrollIntoView();
}

if (notes) {
  linesBefore = lines();
  names.addEventListener("input", ticksFollow);
  names.addEventListener("change", remember);
  // Old iPads send no "input" for a check box, so the form is told here.
  const changed = (tapped) => {
    boxFollows(tapped);
    remember();
    notes.dispatchEvent(new Event("input", { bubbles: true }));
  };
  notes.addEventListener("change", ({ target }) => target.name === "tick" && changed([target]));
  notes.addEventListener("click", (event) => {
    const { target } = event;
    if (target.name === "tick" && isDoubleTap(target)) event.preventDefault();
    if (!target.dataset.check) return;
    const group = ticks(target.closest("fieldset"));
    for (const tick of group) tick.checked = target.dataset.check === "all";
    changed(group);
  });
}
