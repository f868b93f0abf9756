// What this device keeps for itself: unsent results, a running tally, whether its sound is on.

// Online, many hosts' pages share one storage, so each one's keys begin with her own address.
const OWN = document.documentElement.dataset.online || "";
const KEEP_MS = 30 * 24 * 60 * 60 * 1000;
// What storage would not take, as in private browsing or when it is full. It lasts as long as the page.
const unstored = new Map();

export function recall(key) {
  try {
    const kept = JSON.parse(unstored.get(key) || localStorage.getItem(OWN + key));
    if (kept && Date.now() - kept.at < KEEP_MS) return kept.value;
    localStorage.removeItem(OWN + key);
  } catch (error) {
    // There is no storage.
  }
  return null;
}

/** Anything falsy forgets. */
export function keep(key, value) {
  const text = JSON.stringify({ at: Date.now(), value });
  unstored.delete(key);
  try {
    if (value) localStorage.setItem(OWN + key, text);
    else localStorage.removeItem(OWN + key);
  } catch (error) {
    if (value) unstored.set(key, text);
  }
}

export function keysUnder(prefix) {
  const keys = new Set(unstored.keys());
  try {
    for (const key of Object.keys(localStorage)) if (key.startsWith(OWN)) keys.add(key.slice(OWN.length));
  } catch (error) {
    // As above.
  }
  return Array.from(keys).filter((key) => key.startsWith(prefix));
}

/** When another tab changes what is kept under `prefix`. */
export function onKeptElsewhere(prefix, listener) {
  window.addEventListener("storage", ({ key }) => key && key.startsWith(OWN + prefix) && listener());
}

/** All that was kept for the pages under `path`, which are gone. */
export function forgetAll(path) {
  try {
    for (const storage of [localStorage, sessionStorage]) {
      for (const key of Object.keys(storage)) if (key.startsWith(path)) storage.removeItem(key);
    }
  } catch (error) {
    // There is no storage.
  }
}
