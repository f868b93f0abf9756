// The clock of a timed round. It runs on every page, whether or not the page shows it.
import { say } from "./server.js";

// How far this device and the server may differ about one deadline, and how late "Time!" may still ring.
const SLACK_MS = 5000;
let deadline = null;
let running = false;
let ranOutAt = null;

const near = (one, other) => other !== null && Math.abs(one - other) < SLACK_MS;

function words() {
  const left = running ? Math.ceil((deadline - Date.now()) / 1000) : 0;
  return left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time!";
}

function tick() {
  if (running && Date.now() >= deadline) {
    running = false;
    ranOutAt = deadline;
    if (near(Date.now(), deadline)) document.dispatchEvent(new Event("time"));
  }
  const timer = document.getElementById("timer");
  if (!timer) return;
  timer.hidden = deadline === null;
  say(timer, timer.hidden ? "" : words());
}

/** The server says how long is left, or null, so this device's own clock may be set to anything. */
export function setClock(seconds) {
  tick();
  const fresh = typeof seconds === "number" ? Date.now() + seconds * 1000 : null;
  // Slow news must not restart a clock that has just rung. Zero rings only if we were about to.
  if (seconds > 0) running = !near(fresh, ranOutAt);
  else running = running && near(deadline, fresh);
  deadline = fresh;
  tick();
}

document.addEventListener("page", tick);
setInterval(tick, 250);
