// What the page that is showing says of itself, in parts/live.html.

/** Empty on a page that is about no night. */
export function here() {
  const live = document.getElementById("live");
  return live ? live.dataset : {};
}

/** Only the host's pages have one. */
export function csrfToken() {
  const field = document.querySelector("[name=csrf_token]");
  return here().token || (field ? field.value : "");
}

export function announce(name, detail = null) {
  document.dispatchEvent(new CustomEvent(name, { detail }));
}

export function on(name, listener) {
  document.addEventListener(name, (event) => listener(event.detail));
}
