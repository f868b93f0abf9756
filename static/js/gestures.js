// Browsers grant sound and a wake lock only during a touch, a click or a key press.

/** Hears each one first, so that no other script can keep it from us. */
export function onGesture(listener) {
  // An iPhone sends no click for a tap on plain text.
  for (const type of ["touchend", "click", "keydown"]) window.addEventListener(type, listener, true);
}

export function onReturn(listener) {
  document.addEventListener("visibilitychange", () => document.hidden || listener());
}
