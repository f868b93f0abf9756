// The truth about whether this device can make a sound, and playing one when it can.
import { keep, recall } from "./device.js";
import { onGesture, onReturn } from "./gestures.js";
import { say } from "./server.js";
import { playBell, playFanfare } from "./tunes.js";

const Audio = window.AudioContext || window.webkitAudioContext;
// Long enough for the speaker to start. A bell any later would mislead the room.
const PATIENCE_MS = 1500;
const LABELS = { on: "Sound is on", off: "Sound is off", locked: "Tap for sound", absent: "No sound here" };
let screen = "host";
let audio = null;
let owed = null;
let owedUntil = 0;

function state() {
  if (!Audio) return "absent";
  // A roomful of phones all ringing would be too much, so only the host's and the head table's start on.
  const wanted = recall(`sound/${screen}`) || (["host", "head"].includes(screen) ? "on" : "off");
  if (wanted === "off") return "off";
  return audio && audio.state === "running" ? "on" : "locked";
}

function choose(wanted) {
  keep(`sound/${screen}`, wanted);
  draw();
}

function draw() {
  const now = state();
  document.documentElement.classList.toggle("sound-locked", now === "locked");
  for (const button of document.querySelectorAll("[data-sound]")) say(button, LABELS[now]);
}

/** Always worth a try, though most browsers agree only during a gesture. */
function unlock() {
  if (state() !== "locked") return;
  // Otherwise an iPhone's silent switch mutes the bell.
  if (navigator.audioSession) navigator.audioSession.type = "playback";
  if (!audio || audio.state === "closed") {
    audio = new Audio();
    audio.onstatechange = settle;
  }
  audio.resume().then(settle, settle);
}

function settle() {
  draw();
  if (state() !== "on" || Date.now() >= owedUntil) return;
  owedUntil = 0;
  owed(audio);
}

/** Sounds now or not at all: tones given to a suspended context would all play at the next touch. */
function play(tune) {
  owed = tune;
  owedUntil = Date.now() + PATIENCE_MS;
  unlock();
  settle();
}

export const chime = () => play(playBell);

export const fanfare = (drumroll, grand) => play((context) => playFanfare(context, drumroll, grand));

function arrive() {
  const named = document.querySelector("[data-sound], [data-readiness]");
  if (named) screen = named.dataset.sound || named.dataset.readiness;
  unlock();
  draw();
}

onGesture(({ type, target }) => {
  if (!(target.closest && target.closest("[data-sound]"))) return unlock();
  // The button waits for its click, so that the touch before it cannot change what the click means.
  if (type !== "click") return;
  choose(state() === "on" ? "off" : "on");
  chime();
});
onReturn(arrive);
document.addEventListener("page", arrive);
arrive();
