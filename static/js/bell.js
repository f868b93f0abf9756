// The bell: rung here, rung elsewhere in the room, or rung by the clock. Pages come and go under it.
import "./awake.js";
import { setClock } from "./clock.js";
import { csrfToken } from "./here.js";
import { ask } from "./server.js";
import { chime } from "./sound.js";

const SWING_MS = 1200;
const OLD_NEWS_MS = 10000;
const marks = document.documentElement.classList;
let heard = null;
let rangHereAt = -Infinity;
let swinging = null;

function ring() {
  marks.add("ringing");
  clearTimeout(swinging);
  swinging = setTimeout(() => marks.remove("ringing"), SWING_MS);
  chime();
}

/** `news.bells` counts the night's rings, and `news.seconds` is what the round has left, or null. */
export function hear(news) {
  if (news.bells === undefined) return;
  if (heard !== null && news.bells > heard) ring();
  // News may be older than our own ring. Otherwise a lower count is a restored backup's.
  heard = Date.now() - rangHereAt < OLD_NEWS_MS ? Math.max(news.bells, heard) : news.bells;
  setClock(news.seconds);
}

async function ringForTheRoom(url) {
  ring();
  rangHereAt = Date.now();
  const body = new URLSearchParams({ heard: heard++, csrf_token: csrfToken() });
  try {
    heard = (await ask(url, { body })).bells;
  } catch (error) {
    // It rang here, and the screen already says when it is out of touch.
    heard--;
  }
}

document.addEventListener("time", ring);
document.addEventListener("click", ({ target }) => {
  const bell = target.closest("[data-bell]");
  if (bell && !marks.contains("ringing")) ringForTheRoom(bell.dataset.bell);
});
