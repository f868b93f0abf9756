// Talking to the computer. Every failure carries a sentence for the host.

const NO_ANSWER = "This device cannot reach the computer. Check the Wi-Fi, and that Bunco Host is running.";

/** Resolves to the answer's JSON or text, or to null for "nothing new". */
export async function ask(url, { body = null, seconds = 8 } = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), seconds * 1000);
  let response, text;
  try {
    response = await fetch(url, {
      method: body ? "POST" : "GET",
      body,
      credentials: "same-origin",
      headers: { "X-Requested-With": "bunco-host" },
      signal: abort.signal,
    });
    text = await response.text();
  } catch (error) {
    throw new Error(NO_ANSWER);
  } finally {
    clearTimeout(timer);
  }
  const isJson = (response.headers.get("Content-Type") || "").includes("json");
  const answer = isJson ? JSON.parse(text) : text || null;
  if (isJson && answer.error) throw new Error(answer.error);
  if (response.status >= 500) throw new Error(NO_ANSWER);
  return answer;
}

/** Calls `check` every two seconds, one call at a time, and at once on waking. Returns a way to hurry it. */
export function poll(check, onTrouble) {
  let timer = null;
  let busy = false;
  async function turn() {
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
    timer = setTimeout(turn, 2000);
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
