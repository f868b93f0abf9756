// This device's outbox: kept in its storage, and posted as web/screens/handing_in.py reads it.
import { keep, keysUnder, onKeptElsewhere, recall } from "./device.js";
import { announce, csrfToken, here } from "./here.js";
import { Outbox } from "./outbox.js";
import { ask, unreachable } from "./server.js";

const PREFIX = "slip/";

export const isOurs = (slip) => slip.night === here().night && slip.owner === here().owner;

async function post(slip) {
  const body = new URLSearchParams({ csrf_token: csrfToken() });
  for (const name of ["key", "seats", "revision", "proof", "winner", "do"]) {
    if (slip[name] !== undefined) body.set(`t${slip.table}-${name}`, slip[name]);
  }
  for (const points of slip.points || []) body.append(`t${slip.table}-points`, points);
  // The page's own address is the newer, if the host has renewed the tables' links.
  const url = isOurs(slip) ? here().save : slip.url;
  const answer = await ask(url.replace("{round}", slip.round).replace("{table}", slip.table), { body });
  // A Wi-Fi's sign-in page answers anything, and has saved nothing.
  if (!answer || !answer.verdict) throw unreachable();
  return answer;
}

export const outbox = new Outbox({
  // A key for each, so that two tabs cannot write over each other's.
  store: {
    all: () => keysUnder(PREFIX).map(recall).filter(Boolean),
    put: (slip) => keep(PREFIX + slip.key, slip),
    remove: (key) => keep(PREFIX + key, null),
  },
  post,
  canPost: (slip) => slip.owner !== "host" || !!csrfToken(),
  newKey: () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (part) => part.toString(36)).join(""),
  answered: (slip, answer) => announce("answer", { slip, answer }),
  changed: () => announce("slips"),
});

/** Where a slip belongs, from the data of its card or row. */
export function placeOf({ round, table, seats, revision, proof, name }) {
  const { night, owner, save: url } = here();
  const where = name ? `round ${round}, ${name}` : `round ${round}`;
  return { night, owner, url, round, table, seats, proof, where, revision: Number(revision || 0) };
}

/** One more, or one fewer, of what a `.tally` counts. */
export function tapFor(place, { who, whose, count, one }, step) {
  const words = step > 0 ? `1 ${one} for ${whose}` : `taking 1 ${one} from ${whose}`;
  const query = new URLSearchParams({ act: "tap", who, count, step });
  return Object.assign({}, place, { kind: "tap", who, count, step, words, do: query.toString() });
}

onKeptElsewhere(PREFIX, () => {
  outbox.load();
  announce("slips");
});
