// Telling a finger's bounce from a second, meant, tap.

const BOUNCE_MS = 300;
let last = { what: null, at: 0 };

export function isDoubleTap(what, within = BOUNCE_MS) {
  const repeat = what === last.what && Date.now() - last.at < within;
  if (!repeat) last = { what, at: Date.now() };
  return repeat;
}
