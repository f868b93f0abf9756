// Keeps the blank kit's links, head count and address true to its form.
import "./pdf-progress.js";
import { ask, fill, parse } from "./server.js";

const form = document.getElementById("blank-kit");
const pdf = form.querySelector("[data-pdf]");
const pages = form.querySelector("[data-pages]");
const withSettings = (address) => `${new URL(address, location).pathname}?${new URLSearchParams(new FormData(form))}`;
let timer = null;

function point() {
  pdf.href = withSettings(pdf.href);
  pdf.dataset.pdf = pages.href = withSettings(pages.href);
}

async function refresh() {
  const address = withSettings(form.dataset.screen);
  // So that Back from the PDF finds what she chose.
  history.replaceState(history.state, "", address);
  const page = parse(await ask(address));
  if (address !== withSettings(address)) return;
  for (const part of form.querySelectorAll("[data-live]")) fill(part, page.getElementById(part.id).innerHTML);
}

function changed() {
  point();
  clearTimeout(timer);
  // The head count is only a courtesy: printing reports any trouble.
  timer = setTimeout(() => refresh().catch(() => {}), 400);
}

form.addEventListener("input", changed);
form.addEventListener("change", changed);
// A browser may put back what was typed without saying so.
form.addEventListener("click", point, true);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  pdf.click();
});
