// The share sheet and the clipboard. A page on plain http has neither, but can still copy what is selected.
const SAID_MS = 2500;

/** Gives false if the sheet cannot be used, so that mail and text can take its place. Closing it is fine. */
export async function share(what) {
  try {
    await navigator.share(what);
  } catch (error) {
    return ["AbortError", "InvalidStateError"].includes(error.name);
  }
  return true;
}

export const copy = (text) => navigator.clipboard.writeText(text).then(() => true, () => false);

/** If all else fails the text is left selected, for her to copy by hand. */
export async function copyFrom(box) {
  // Read-only for the moment, so that a tablet's keyboard stays down.
  box.readOnly = true;
  box.focus();
  box.setSelectionRange(0, box.value.length);
  const copied = document.execCommand("copy") || (!!navigator.clipboard && (await copy(box.value)));
  box.readOnly = false;
  if (copied) {
    box.setSelectionRange(0, 0);
    box.blur();
  }
  return copied;
}

export function sayOn(button, copied) {
  button.textContent = copied ? "Copied" : "Not copied";
  setTimeout(() => (button.textContent = "Copy"), SAID_MS);
}
