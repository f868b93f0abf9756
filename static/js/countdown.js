// The countdown to a move, when the tables run the night. It only asks: the server's clock decides.
import { announce, csrfToken, here, on } from "./here.js";
import { isUnsent } from "./outbox.js";
import { ask, say } from "./server.js";
import { isOurs, outbox } from "./slips.js";

const ASK_EVERY_MS = 700;
let deadline = null;
let asking = false;
// The draft that has last stopped the room. It does so once, so that a phone put down cannot hold the room for good.
let stoppedFor = "";

const counting = () => deadline !== null && document.querySelector("#countdown.countdown--counting");

async function post(form, act) {
  const body = new URLSearchParams({ act, csrf_token: csrfToken() });
  // The screen already says when it is out of touch, and a late stop shows as the move itself.
  await ask(form.getAttribute("action"), { body }).catch(() => null);
  announce("hurry");
}

/** Whoever has started to change a result does not want the room to move on the old one. */
function stopsForCorrection() {
  const isCorrection = (slip) => isOurs(slip) && slip.round === here().shows && slip.state === "typing" && slip.correcting;
  const drafts = outbox.slips.filter(isCorrection).map(({ key, points }) => [key, points]).join();
  if (!drafts || drafts === stoppedFor) return false;
  [stoppedFor, deadline] = [drafts, null];
  return true;
}

async function tick() {
  const form = counting();
  if (!form) return;
  if (stopsForCorrection()) return post(form, "stop");
  const left = Math.max(Math.ceil((deadline - Date.now()) / 1000), 0);
  say(document.getElementById("move-in"), String(left));
  if (left || asking || outbox.slips.some((slip) => isOurs(slip) && isUnsent(slip))) return;
  asking = true;
  await post(form, "due");
  setTimeout(() => (asking = false), ASK_EVERY_MS);
}

on("news", ({ moveIn }) => {
  deadline = typeof moveIn === "number" ? Date.now() + moveIn * 1000 : null;
  tick();
});

setInterval(tick, 200);
