// Sends the plan as it is typed, and shows what the server makes of it: head count, payouts, problems.
import { ask, fill, parse } from "./server.js";

const form = document.querySelector("[data-live-form]");
let timer = null;
let latest = 0;

async function refresh(edit) {
  const turn = ++latest;
  const body = new URLSearchParams(new FormData(form));
  body.set("preview", "1");
  if (edit) body.set("edit", edit);
  const page = parse(await ask(location.pathname, { body }));
  if (turn !== latest) return;
  for (const part of form.querySelectorAll(edit ? "[data-rebuilt], [data-live]" : "[data-live]")) {
    const fresh = page.getElementById(part.id);
    if (fresh) fill(part, fresh.innerHTML);
  }
  const summary = document.getElementById("problems");
  if (summary && !form.querySelector(".problem:not(:empty)")) summary.remove();
}

form.addEventListener("input", () => {
  latest++;
  clearTimeout(timer);
  // A preview is only a courtesy: saving reports any trouble.
  timer = setTimeout(() => refresh().catch(() => {}), 250);
});

form.addEventListener("click", async (event) => {
  const button = event.target.closest("[name=edit]");
  if (!button) return;
  event.preventDefault();
  clearTimeout(timer);
  try {
    await refresh(button.value);
  } catch (error) {
    document.getElementById("pot").textContent = error.message;
  }
  document.getElementById("add-prize").focus({ preventScroll: true });
});
