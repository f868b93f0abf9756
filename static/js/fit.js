// Shrinking words to the room that is kept for them, so that no name is cut and nothing moves.
// An element marked data-fit gets its largest type from the stylesheet. The attribute may give its smallest, in pixels.
const SMALLEST = 18;
// Longer than any real name's, so it may as well be broken.
const ENDLESS_WORD = /[^\s-]{17}/;

/** The largest size from `least` to `most` that `fits`, to within a few percent, or null. */
export function largest(least, most, fits) {
  if (!fits(least)) return null;
  if (most > least && fits(most)) return most;
  let [good, bad] = [least, most];
  while (bad > good * 1.03) {
    const middle = Math.sqrt(good * bad);
    if (fits(middle)) good = middle;
    else bad = middle;
  }
  return good;
}

export function fit(box) {
  const { style } = box;
  // A letter's box may stand a little outside its line.
  const holds = (size) => box.scrollWidth <= box.clientWidth + 1 && box.scrollHeight <= box.clientHeight + size / 10;
  const fitsAt = (size) => {
    style.fontSize = `${size}px`;
    return holds(size);
  };
  box.classList.remove("shrunk");
  Object.assign(style, { fontSize: "", overflowWrap: "normal", wordBreak: ENDLESS_WORD.test(box.textContent) ? "break-word" : "" });
  const most = parseFloat(getComputedStyle(box).fontSize);
  if (holds(most)) return;
  box.classList.add("shrunk");
  const least = Math.min(Number(box.dataset.fit) || SMALLEST, most);
  // Any other word is broken only if it would otherwise be too small to read.
  let size = largest(Math.min(Math.max(least, SMALLEST), most), most, fitsAt);
  if (!size) {
    style.wordBreak = "break-word";
    size = largest(least, most, fitsAt);
  }
  style.fontSize = `${size || least}px`;
}

export const fitAll = (root = document) => root.querySelectorAll("[data-fit]").forEach(fit);

/** Calls `job` whenever what was measured may no longer hold. */
export function onReshape(job) {
  window.addEventListener("resize", job);
  if (!document.fonts) return;
  document.fonts.addEventListener("loadingdone", job);
  // Safari sends no such event.
  window.addEventListener("load", () => document.fonts.ready.then(job));
}
