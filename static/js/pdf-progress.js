// Shows how far a PDF has got, and opens it when it is ready. It lies over the page, so that nothing shifts.
import { announce, on } from "./here.js";
import { ask, parse, say, signedOut } from "./server.js";

const POLL_MS = 400;
const RETRY_MS = 1500;
// A button that has just appeared is not what the finger was aiming for.
const SETTLE_MS = 600;
const PANEL = `<div class="making" role="dialog" aria-modal="true" aria-labelledby="making-title" tabindex="-1">
  <div class="making__card">
    <h2 id="making-title" aria-live="polite"></h2>
    <div class="making__bar" role="progressbar" aria-labelledby="making-title"><span></span></div>
    <p class="making__words"></p>
    <p class="unseen" role="alert"></p>
    <div class="making__buttons">
      <button type="button" class="button" data-close></button>
      <a class="button" data-pages>Print from the browser</a>
      <button type="button" class="button button--main" data-again></button>
    </div>
  </div>
</div>`;

const panel = document.importNode(parse(PANEL).body.firstChild, true);
const part = (selector) => panel.querySelector(selector);
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const TITLES = { working: "Making the PDF", failed: "The PDF was not made", refused: "Not printed yet", ready: "The PDF is ready" };
// The PDF that the panel is about, while it is showing.
let wanted = null;
let changedAt = 0;
let prepare = () => null;

/** `job` is awaited before a PDF is asked for. */
export function beforePrinting(job) {
  prepare = job;
}

function show(state, words) {
  if (panel.dataset.state !== state) changedAt = performance.now();
  panel.dataset.state = state;
  say(part("h2"), TITLES[state]);
  say(part(".making__words"), words);
  say(part("[role=alert]"), ["failed", "refused"].includes(state) ? words : "");
  say(part("[data-close]"), state === "working" ? "Cancel" : "Close");
  say(part("[data-again]"), state === "ready" ? "Open it" : "Try again");
  part("[data-again]").hidden = state === "working" || state === "refused";
  part("[data-pages]").hidden = state !== "failed";
}

/** With no `total`, the bar only shows that work is going on. */
function fillBar(done, total) {
  const bar = part(".making__bar");
  bar.classList.toggle("making__bar--unknown", !total);
  bar.firstChild.style.width = total ? `${(100 * done) / total}%` : "";
  if (total) bar.setAttribute("aria-valuenow", Math.round((100 * done) / total));
  else bar.removeAttribute("aria-valuenow");
}

function drawWork({ done, total, trouble, since }) {
  const seconds = Math.floor((Date.now() - since) / 1000);
  const pages = done < total ? `Page ${done} of ${total}` : "Finishing…";
  const time = seconds ? `${seconds} second${seconds === 1 ? "" : "s"} so far` : "Starting…";
  fillBar(done, done && total);
  show("working", trouble ? `${trouble} Still trying…` : done ? pages : time);
}

/** Gives where to go. The computer carries on while the Wi-Fi is down, so this does too. */
async function waitFor(job) {
  const url = new URL(job.link.href);
  while (wanted === job) {
    try {
      await prepare();
      const answer = await ask(url, { seconds: url.searchParams.has("making") ? 8 : 120 });
      if (answer.url) return answer.url;
      if (answer.failed) throw Object.assign(new Error(answer.failed), { state: "failed" });
      url.searchParams.set("making", answer.making);
      Object.assign(job, { done: answer.done, total: answer.total, trouble: "" });
    } catch (error) {
      if (!error.passing || signedOut) throw error;
      job.trouble = error.message;
    }
    if (wanted === job) drawWork(job);
    await pause(job.trouble ? RETRY_MS : POLL_MS);
  }
  return null;
}

async function make(link) {
  const job = (wanted = { link, since: Date.now(), done: 0, total: 0, trouble: "", url: null });
  const clock = setInterval(() => wanted === job && drawWork(job), 1000);
  drawWork(job);
  part("[data-pages]").href = link.dataset.pdf;
  if (!panel.isConnected) document.body.append(panel);
  changedAt = performance.now();
  panel.focus();
  try {
    job.url = await waitFor(job);
    if (wanted !== job) return;
    location.href = job.url;
    if (!new URL(job.url, location).pathname.endsWith(".pdf")) return;
    // This stays only in a browser that saves a PDF instead of showing it.
    fillBar(1, 1);
    show("ready", "If it does not open by itself, look in your downloads.");
  } catch (error) {
    // A setting that cannot be printed with would be refused again, and by the browser's pages too.
    if (wanted === job) show(error.state || "refused", error.message);
  } finally {
    clearInterval(clock);
  }
}

function dismiss() {
  wanted = null;
  panel.remove();
}

function close() {
  const { link, url } = wanted;
  dismiss();
  link.focus();
  if (url) announce("printed");
}

panel.addEventListener("click", (event) => {
  if (event.detail && performance.now() - changedAt < SETTLE_MS) event.preventDefault();
  else if (event.target.matches("[data-close]")) close();
  else if (event.target.matches("[data-again]")) make(wanted.link);
});

panel.addEventListener("keydown", (event) => {
  // The keypad behind must not hear.
  event.stopPropagation();
  if (event.key === "Escape") close();
  if (event.key !== "Tab") return;
  event.preventDefault();
  const stops = Array.from(panel.querySelectorAll(".button:not([hidden])"));
  if (event.shiftKey) stops.reverse();
  stops[(stops.indexOf(document.activeElement) + 1) % stops.length].focus();
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-pdf]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (!wanted) make(link);
});

// She is still waiting if the room has moved on behind the panel, but not if she has gone Back.
on("page", ({ how }) => {
  if (how === "back" || how === "asked") dismiss();
  if (wanted && !panel.isConnected) document.body.appendChild(panel).focus();
});
window.addEventListener("pagehide", dismiss);
