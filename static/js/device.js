// What this device keeps for itself: unsent results, a running tally, whether its sound is on.

const KEEP_MS = 30 * 24 * 60 * 60 * 1000;

export function recall(key) {
  try {
    const kept = JSON.parse(localStorage.getItem(key));
    if (kept && Date.now() - kept.at < KEEP_MS) return kept.value;
    localStorage.removeItem(key);
  } catch (error) {
    // Private browsing has no storage. The page still holds what was typed.
  }
  return null;
}

/** Anything falsy forgets. */
export function keep(key, value) {
  try {
    if (value) localStorage.setItem(key, JSON.stringify({ at: Date.now(), value }));
    else localStorage.removeItem(key);
  } catch (error) {
    // As above.
  }
}

export function keysUnder(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch (error) {
    return [];
  }
}
