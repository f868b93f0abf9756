// The countdown to a move, when the tables run the night. It only asks: the server's clock decides.
import { announce, here, on } from "./here.js";
import { isUnsent } from "./outbox.js";
import { ask, say } from "./server.js";
import { isOurs, outbox } from "./slips.js";

const ASK_EVERY_MS = 700;
let deadline = null;
let asking = false;

const counting = () => deadline !== null && document.querySelector("#countdown.countdown--counting");

async function post(form, act) {
  const body = new URLSearchParams({ act, csrf_token: here().token });
  // The screen already says when it is out of touch, and a late stop shows as the move itself.
  await ask(form.getAttribute("action"), { body }).catch(() => null);
  announce("hurry");
}

async function tick() {
  const form = counting();
  if (!form) return;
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

// Whoever starts to change a score does not want the room to move on the old one.
on("typing", () => {
  const form = counting();
  if (!form) return;
  deadline = null;
  post(form, "stop");
});

setInterval(tick, 200);
