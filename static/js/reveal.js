// A winner's entrance and fanfare. They come only with a step forward, so a reload or a step back just shows her.
import { fanfare } from "./sound.js";

const NOTHING_YET = { step: -1, winners: "" };
let last = NOTHING_YET;

/** Call it whenever a screen is shown. `isNews` is false for one that was loaded, or come back to. */
export function celebrate(isNews) {
  const stage = document.querySelector("[data-step]");
  const now = stage ? { step: Number(stage.dataset.step), winners: stage.dataset.winners } : NOTHING_YET;
  const onward = now.step > last.step || (now.step === last.step && now.winners !== last.winners);
  last = now;
  if (!stage || !isNews || !onward) return;
  stage.classList.add("entering");
  if (!now.winners) return;
  // The drumroll lasts as long as the stylesheet keeps her waiting, which with reduced motion is no time at all.
  const { animationName, animationDuration } = getComputedStyle(stage.querySelector(".stage__drumroll"));
  fanfare(animationName === "none" ? 0 : parseFloat(animationDuration), stage.matches(".stage--top"));
}

/** What is in motion cannot be measured. */
export function endEntrance() {
  for (const stage of document.querySelectorAll(".entering")) stage.classList.remove("entering");
}
