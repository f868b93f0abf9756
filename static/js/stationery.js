// Saves each print setting as it is changed, and redraws the previews.
import { ask, fill, parse } from "./server.js";

const form = document.getElementById("stationery");

async function save() {
  const page = parse(await ask(location.pathname, { body: new URLSearchParams(new FormData(form)) }));
  for (const part of form.querySelectorAll("[data-live]")) fill(part, page.getElementById(part.id).innerHTML);
  const problem = form.querySelector(".problem:not(:empty)");
  if (problem) throw new Error(problem.textContent);
  for (const frame of document.querySelectorAll("iframe")) frame.contentWindow.location.reload();
}

function queue(event) {
  event.preventDefault();
  window.stationerySaved = Promise.resolve(window.stationerySaved).then(save, save);
  window.stationerySaved.catch((error) => {
    if (!form.querySelector(".problem:not(:empty)")) form.querySelector(".problem").textContent = error.message;
  });
}

form.addEventListener("change", queue);
form.addEventListener("submit", queue);
