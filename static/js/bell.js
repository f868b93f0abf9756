// The bell, synthesised, and the clock of a timed round.
import { keep, recall } from "./device.js";
import { ask, say } from "./server.js";

const soundButton = document.querySelector("[data-sound]");
const screen = soundButton ? soundButton.dataset.sound : "host";
const timer = document.getElementById("timer");
// A struck bell's overtones: pitch in hertz, loudness, and seconds to die away.
const PARTIALS = [[1047, 0.3, 1.8], [2100, 0.16, 1.2], [2890, 0.1, 0.8], [4250, 0.05, 0.4]];
let audio = null;
let heard = null;
let deadline = null;

// A roomful of phones all ringing would be too much, so only the host's starts with its sound on.
const soundIsOn = () => (recall(`sound/${screen}`) || (screen === "host" ? "on" : "off")) === "on";

/** Browsers allow sound only once a page has been touched. */
function wake() {
  const Audio = window.AudioContext || window.webkitAudioContext;
  if (!Audio || !soundIsOn()) return;
  audio = audio || new Audio();
  audio.resume();
}

function ring() {
  document.documentElement.classList.add("ringing");
  setTimeout(() => document.documentElement.classList.remove("ringing"), 1200);
  if (!audio || !soundIsOn()) return;
  for (const start of [audio.currentTime, audio.currentTime + 0.3]) {
    for (const [pitch, loudness, seconds] of PARTIALS) {
      const tone = audio.createOscillator();
      const volume = audio.createGain();
      tone.frequency.value = pitch;
      volume.gain.setValueAtTime(loudness, start);
      volume.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
      tone.connect(volume);
      volume.connect(audio.destination);
      tone.start(start);
      tone.stop(start + seconds);
    }
  }
}

function tick() {
  if (deadline === null) return;
  const left = Math.max(Math.ceil((deadline - Date.now()) / 1000), 0);
  const words = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time!";
  if (!left && /\d/.test(timer.textContent)) ring();
  say(timer, words);
}

/** The server says how long is left, so this device's own clock may be set to anything. */
export function hear(news) {
  if (news.bells === undefined) return;
  if (heard !== null && news.bells > heard) ring();
  heard = Math.max(news.bells, heard);
  if (!timer) return;
  timer.hidden = news.seconds === null;
  deadline = timer.hidden ? null : Date.now() + news.seconds * 1000;
  tick();
}

function label() {
  soundButton.textContent = soundIsOn() ? "Sound is on" : "Sound is off";
}

document.addEventListener("click", async ({ target }) => {
  if (target === soundButton) {
    keep(`sound/${screen}`, soundIsOn() ? "off" : "on");
    label();
  }
  wake();
  if (target === soundButton && soundIsOn()) ring();
  const bell = target.closest("[data-bell]");
  if (!bell || document.documentElement.classList.contains("ringing")) return;
  ring();
  const token = document.querySelector("[name=csrf_token]");
  const body = new URLSearchParams({ heard: heard++, csrf_token: token ? token.value : "" });
  try {
    heard = (await ask(bell.dataset.bell, { body })).bells;
  } catch (error) {
    // It rang here, and the screen already says when it is out of touch.
    heard--;
  }
});

if (soundButton) label();
setInterval(tick, 250);
