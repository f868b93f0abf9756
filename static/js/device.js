// What this device keeps for itself: unsent results, a running tally, whether its sound is on.

const KEEP_MS = 30 * 24 * 60 * 60 * 1000;
// What storage would not take, as in private browsing or when it is full. It lasts as long as the page.
const unstored = new Map();

export function recall(key) {
  try {
    const kept = JSON.parse(unstored.get(key) || localStorage.getItem(key));
    if (kept && Date.now() - kept.at < KEEP_MS) return kept.value;
    localStorage.removeItem(key);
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
    if (value) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
  } catch (error) {
    if (value) unstored.set(key, text);
  }
}

export function keysUnder(prefix) {
  const keys = new Set(unstored.keys());
  try {
    Object.keys(localStorage).forEach((key) => keys.add(key));
  } catch (error) {
    // As above.
  }
  return Array.from(keys).filter((key) => key.startsWith(prefix));
}
