// Talking to the server. Every failure carries a sentence for the host.

const ONLINE = "online" in document.documentElement.dataset;
const NO_ANSWER = ONLINE
  ? "Bunco Host is not answering. Check that this device is on the internet, or give it a minute."
  : "This device cannot reach the computer. Check the Wi-Fi, and that Bunco Host is running.";
const TOO_BUSY = "Bunco Host is very busy right now.";
// Online, a limit lifts by itself, and a device that is signed out is signed in again from another tab.
const PASSING = ONLINE ? [401, 429, 503] : [503];
/** Online, whether the last answer was that this device needs the host's link. */
export let signedOut = false;
/** Whether the last answer was that what this page shows is no longer there. */
export let isGone = false;

/** An error that is `passing` may go away by itself. */
const problem = (words, passing) => Object.assign(new Error(words), { passing });
export const unreachable = () => problem(NO_ANSWER, true);

export function gone(words) {
  isGone = true;
  return problem(words, false);
}

export async function fetchText(url, { body = null, seconds = 8, as = "bunco-host" }) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), seconds * 1000);
  try {
    const response = await fetch(url, {
      method: body ? "POST" : "GET",
      body,
      credentials: "same-origin",
      headers: { "X-Requested-With": as },
      signal: abort.signal,
    });
    // These come from something in between, and not from us.
    if ([502, 504].includes(response.status)) throw new Error();
    return { response, text: await response.text() };
  } catch (error) {
    isGone = false;
    throw unreachable();
  } finally {
    clearTimeout(timer);
  }
}

/** Resolves to the answer's JSON or text, or to null for "nothing new". */
export async function ask(url, options = {}) {
  const { response, text } = await fetchText(url, options);
  signedOut = ONLINE && response.status === 401;
  isGone = response.status === 404;
  const isJson = (response.headers.get("Content-Type") || "").includes("json");
  const answer = isJson ? JSON.parse(text) : text || null;
  if (isJson && answer.error) throw Object.assign(problem(answer.error, PASSING.includes(response.status)), { status: response.status });
  if (response.status === 429) throw problem(TOO_BUSY, true);
  if (response.status >= 500) throw unreachable();
  return answer;
}

/** Calls `check` every two seconds, one call at a time, and at once on waking. Returns a way to hurry it. */
export function poll(check, onTrouble) {
  let timer = null;
  let busy = false;
  let hurried = false;
  async function turn() {
    hurried = busy;
    if (busy) return;
    busy = true;
    clearTimeout(timer);
    try {
      await check();
      onTrouble("");
    } catch (error) {
      onTrouble(error.message);
    }
    busy = false;
    timer = setTimeout(turn, hurried ? 0 : 2000);
  }
  document.addEventListener("visibilitychange", () => document.hidden || turn());
  window.addEventListener("online", turn);
  turn();
  return turn;
}

export function parse(html) {
  return new DOMParser().parseFromString(html, "text/html");
}

/** Leaves an unchanged element alone, so that it is not read out again or swapped under a finger. */
export function fill(element, html) {
  if (element.innerHTML !== html) element.innerHTML = html;
}

/** As `fill`, for plain text. */
export function say(element, words) {
  if (element.textContent !== words) element.textContent = words;
}
