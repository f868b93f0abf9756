// What has been typed but not yet saved, kept on the device so that a reload loses nothing.

const KEEP_MS = 2 * 24 * 60 * 60 * 1000;

export function readDraft(key) {
  try {
    const draft = JSON.parse(localStorage.getItem(`draft/${key}`));
    return draft && Date.now() - draft.at < KEEP_MS ? draft : null;
  } catch (error) {
    return null;
  }
}

export function writeDraft(key, draft) {
  try {
    if (draft) localStorage.setItem(`draft/${key}`, JSON.stringify(Object.assign({ at: Date.now() }, draft)));
    else localStorage.removeItem(`draft/${key}`);
  } catch (error) {
    // Private browsing has no storage. The page still holds what was typed.
  }
}
