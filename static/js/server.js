// Talking to the computer. Every failure carries a sentence for the host.

const NO_ANSWER = "This device cannot reach the computer. Check the Wi-Fi, and that Bunco Host is running.";

/** An error that is `passing` may go away by itself. */
const problem = (words, passing) => Object.assign(new Error(words), { passing });
export const unreachable = () => problem(NO_ANSWER, true);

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
    throw unreachable();
  } finally {
    clearTimeout(timer);
  }
}

/** Resolves to the answer's JSON or text, or to null for "nothing new". */
export async function ask(url, options = {}) {
  const { response, text } = await fetchText(url, options);
  const isJson = (response.headers.get("Content-Type") || "").includes("json");
  const answer = isJson ? JSON.parse(text) : text || null;
  if (isJson && answer.error) throw problem(answer.error, response.status === 503);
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
