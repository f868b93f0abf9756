// Typed totals on their way to the server. Each is kept on this device, from its first digit until it is stored.
import { keep, keysUnder, onKeptElsewhere, recall } from "./device.js";
import { announce, csrfToken, here } from "./here.js";
import { ask, unreachable } from "./server.js";

const PREFIX = "cell/";
const RETRY_MS = 2000;
const keyOf = (cell) => `${PREFIX}${cell.night}/${cell.id}`;
/** Why the last try failed, if it did. */
export let trouble = "";
let sending = Promise.resolve();
let retry = null;

/** Each has an `id` of “player/figure”, its `text`, its `words`, and the stored texts `seen`, which it may replace. */
const all = () => keysUnder(PREFIX).map(recall).filter(Boolean).sort((one, other) => one.at - other.at);

export const ours = () => all().filter((cell) => cell.night === here().night);
export const unsent = () => all().filter((cell) => !cell.refusal);
export const refused = () => all().filter((cell) => cell.refusal);

export function put(fresh) {
  const cell = Object.assign({ night: here().night, at: Date.now() }, fresh);
  const earlier = recall(keyOf(cell));
  // What she typed before may be stored by now, though its answer never came.
  cell.seen = Array.from(new Set(cell.seen.concat(earlier ? [earlier.text, ...earlier.seen] : [])));
  keep(keyOf(cell), cell);
  announce("cells");
}

export function forget(cell) {
  keep(keyOf(cell), null);
  announce("cells");
}

/** Hers after all, in place of the one that got there first. */
export function insist(cell) {
  const { stored } = cell.refusal;
  put(Object.assign({}, cell, { refusal: null, seen: [stored === null ? "" : String(stored)] }));
  flush();
}

async function post(cells) {
  const [{ night, url }] = cells;
  const body = new URLSearchParams({ csrf_token: csrfToken(), night });
  for (const { id, seen, text } of cells) body.append(id.replace("/", `/${seen.join()}/`), text);
  try {
    const answer = await ask(url, { body });
    // A Wi-Fi's sign-in page answers anything, and has saved nothing.
    if (!answer || !answer.refused) throw unreachable();
    return answer;
  } catch (error) {
    // Signing in again, or reloading, cures any refusal but these.
    if (![404, 409].includes(error.status)) throw error;
    return { refused: {}, all: { reason: error.message } };
  }
}

async function send() {
  clearTimeout(retry);
  try {
    for (const night of new Set(csrfToken() ? unsent().map((cell) => cell.night) : [])) {
      const cells = unsent().filter((cell) => cell.night === night);
      const answer = cells.length && (await post(cells));
      for (const sent of cells) {
        const [now, refusal] = [recall(keyOf(sent)), answer.all || answer.refused[sent.id]];
        if (now && now.text === sent.text) keep(keyOf(now), refusal && Object.assign(now, { refusal }));
      }
      if (answer.grid && night === here().night) announce("stored", answer);
    }
    trouble = "";
  } catch (error) {
    trouble = error.message;
    retry = setTimeout(flush, RETRY_MS);
  }
  announce("cells");
}

let waiting = null;

/** Resolves once all that is kept now has been tried. One request goes at a time, so none overtakes another. */
export function flush() {
  waiting = waiting || sending.then(() => {
    waiting = null;
    return trouble || unsent().length ? send() : null;
  });
  return (sending = waiting);
}

onKeptElsewhere(PREFIX, () => announce("cells") || announce("hurry"));
window.addEventListener("online", flush);
