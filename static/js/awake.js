// Keeps the screen on where the browser allows it. Elsewhere it shows the help in parts/bell.html.
import { onGesture, onReturn } from "./gestures.js";

// Marked on the root, which outlasts each change of page.
const marks = document.documentElement.classList;
const touch = "ontouchstart" in window || navigator.maxTouchPoints > 0;
// An iPad calls itself a Macintosh.
const apple = touch && /iPhone|iPad|Macintosh/.test(navigator.userAgent);
let held = false;

async function hold(gesture) {
  if (held || document.hidden) return;
  held = true;
  try {
    const lock = await navigator.wakeLock.request("screen");
    lock.addEventListener("release", () => (held = false));
  } catch (error) {
    held = false;
    // Safari refuses until it is touched. A refusal after that is a battery saver's.
    if (gesture && touch) marks.add("may-sleep");
  }
}

marks.toggle("on-apple", apple);
marks.toggle("on-android", /Android/.test(navigator.userAgent));
marks.toggle("may-be-silenced", apple && !navigator.audioSession);
marks.toggle("may-sleep", touch && !navigator.wakeLock);
if (navigator.wakeLock) {
  onGesture(({ type }) => hold(type === "click"));
  onReturn(hold);
  hold();
}
