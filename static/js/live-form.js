// Sends the plan as it is typed, and shows what the server makes of it: names, head count, payouts, problems.
import { ask, fill, parse } from "./server.js";
import { isDoubleTap } from "./taps.js";
import { recall, remember, setNames, showNews } from "./tick-list.js";

const DOUBLE_TAP_MS = 600;
// What is typed in these changes what a prize can be for.
const NAMING = ["counts", "mini_name"];
const form = document.querySelector("[data-live-form]");
const names = document.getElementById("players");
const file = document.getElementById("list_file");
let timer = null;
let latest = 0;
let renamed = false;
let editing = false;
// While a file or an answer is on its way, and the moment until which taps are the end of a double tap.
let reading = false;
let answeredUntil = 0;

/** `rebuild` names a part to replace whole; `extra` is what a button adds to the form. False if it came too late. */
async function refresh(rebuild, extra = {}) {
  const turn = ++latest;
  clearTimeout(timer);
  const body = new FormData(form);
  for (const name of Object.keys(extra)) body.set(name, extra[name]);
  body.set("preview", "1");
  if (rebuild !== "list-notes") body.set("brief", "1");
  if (file && !file.value) body.delete(file.name);
  const page = parse(await ask(location.href, { body, seconds: 30 }));
  // She has typed since, and this answer must not undo that.
  if (turn !== latest) return false;
  for (const part of form.querySelectorAll(rebuild ? `#${rebuild}, [data-live]` : "[data-live]")) {
    const fresh = page.getElementById(part.id);
    // Its markup may be the same while its check boxes are not.
    if (fresh && part.id === "list-notes") part.innerHTML = fresh.innerHTML;
    else if (fresh) fill(part, fresh.innerHTML);
  }
  if (rebuild === "prize-list") renamed = false;
  if (rebuild === "list-notes") {
    setNames(page.getElementById(names.id).value);
    remember();
    showNews();
  }
  if (names) names.rows = page.getElementById(names.id).rows;
  const summary = document.getElementById("problems");
  if (summary && !form.querySelector(".problem:not(:empty)")) summary.remove();
  return true;
}

function showProblem(error) {
  document.getElementById("players-problem").textContent = error.message;
}

/** A file or an answer is not in the box, so it is sent again for as long as her typing overtakes it. */
async function readList(extra) {
  if (reading) return void latest++;
  const label = document.getElementById("file-label");
  const words = label.textContent;
  if (file.value) label.textContent = label.dataset.busy;
  reading = true;
  try {
    while (!(await refresh("list-notes", extra)));
  } catch (error) {
    showProblem(error);
  }
  reading = false;
  label.textContent = words;
  file.value = "";
}

async function answer(column) {
  answeredUntil = Infinity;
  await readList({ column });
  answeredUntil = Date.now() + DOUBLE_TAP_MS;
}

// The rows arrive under the finger that answered, and a second tap would uncheck one.
form.addEventListener(
  "click",
  (event) => {
    if (Date.now() >= answeredUntil || !event.target.closest("#list-notes")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

form.addEventListener("input", (event) => {
  if (event.target === file || event.target.name === "as_typed") return;
  latest++;
  clearTimeout(timer);
  renamed = renamed || NAMING.includes(event.target.name);
  if (reading) return;
  if (event.target === names && /^insertFrom/.test(event.inputType)) return refresh("list-notes").catch(showProblem);
  // The rows are not rebuilt under her while she types in one.
  const rebuild = renamed && !event.target.closest("#prize-list") ? "prize-list" : "";
  timer = setTimeout(() => {
    remember();
    // A preview is only a courtesy: saving reports any trouble.
    refresh(rebuild).catch(() => {});
  }, 250);
});

form.addEventListener("change", ({ target }) => (target === file || target.name === "as_typed") && readList());
// A change to the history while the next page is on its way can spoil Back.
form.addEventListener("submit", () => clearTimeout(timer));

/** In the address too, so that a page fetched again for Back knows which night or group it made. */
function keepKey(key) {
  const address = new URL(location.href);
  address.searchParams.set("key", key);
  form.elements.key.value = key;
  history.replaceState(history.state, "", address.href);
}

if (form.elements.key) keepKey(form.elements.key.value);
const second = form.elements.second;
if (second) second.addEventListener("click", () => keepKey(second.value));

if (recall()) refresh("").catch(() => {});
else remember();

form.addEventListener("click", async (event) => {
  const link = event.target.closest("[data-unfold]");
  if (link) {
    event.preventDefault();
    const fold = document.querySelector(link.hash);
    fold.open = true;
    fold.querySelector("summary").focus();
    fold.scrollIntoView();
  }
  const button = event.target.closest("[name=edit], [name=column]");
  if (!button) return;
  event.preventDefault();
  if (button.name === "column") return answer(button.value);
  // Another row slides under her finger, and a second tap would move or remove that, or add ten more again.
  const [action] = button.value.split("-");
  if (editing || (action !== "add" && isDoubleTap(action, DOUBLE_TAP_MS))) return;
  editing = true;
  try {
    await refresh("prize-list", { edit: button.value });
  } catch (error) {
    document.getElementById("pot").textContent = error.message;
  }
  editing = false;
  // Old iPads have no way to focus without scrolling, so the page is put back.
  const { pageXOffset, pageYOffset } = window;
  document.getElementById("add-prize").focus();
  window.scrollTo(pageXOffset, pageYOffset);
});
