// What the page that is showing says of itself, in parts/live.html.

/** Empty on a page that is about no night. */
export function here() {
  const live = document.getElementById("live");
  return live ? live.dataset : {};
}

export function announce(name, detail = null) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

export function on(name, listener) {
  document.addEventListener(name, (event) => listener(event.detail));
}
