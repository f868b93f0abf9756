// A draft that the room has left behind is shown as not saved.
import { cards } from "./card.js";
import { keep, keysUnder, recall } from "./device.js";
import { here, on } from "./here.js";
import { samePlace } from "./outbox.js";
import { isOurs, outbox } from "./slips.js";
import { undrawn } from "./undrawn.js";

// The latest news, until it has been gone through. A hidden tab waits: the drafts may be another tab's.
let unread = null;

function whyLeft(draft, round) {
  if (isOurs(draft) && draft.round === here().shows) {
    const card = cards().find(({ place }) => samePlace(place, draft));
    // It is judged once its card is drawn.
    if (!card && undrawn().some(({ place }) => samePlace(place, draft))) return "";
    if (!card) return round === null ? "The night finished first." : "That table is no longer in use.";
    const fits = draft.kind === "tally" || draft.points.length === card.boxes.length;
    if (card.place.seats !== draft.seats) return "The seats changed first. Check the names, and enter it again.";
    return fits ? "" : "The way of scoring changed first. Enter it again.";
  }
  if (draft.night !== here().night) return "It was left unfinished, on another night.";
  if (round === null) return "The night is over, and it was left unfinished.";
  if (Number(draft.round) > round) return "The move to that round was taken back.";
  return Number(draft.round) < round ? "That round is over, and it was left unfinished." : "";
}

/** Only the host can still save one, and only if it is whole and its card has not changed under it. */
function refusalOf(draft, reason) {
  if (draft.owner !== "host") return { reason: `${reason} Tell the host.` };
  const canSave = draft.points.every(Boolean) && draft.round !== here().shows;
  return canSave ? { reason, choices: [{ label: "Save it", do: "" }], dismiss: "Forget it" } : { reason };
}

function sweep() {
  if (!unread || document.hidden) return;
  const { round, stage } = unread;
  unread = null;
  // A start that was undone will come again.
  if (stage.startsWith("planning")) return;
  for (const draft of outbox.slips.filter((slip) => slip.state === "typing")) {
    const reason = whyLeft(draft, round);
    if (!reason) continue;
    if (!draft.points.some(Boolean)) outbox.dismiss(draft.key);
    else outbox.abandon(draft.key, refusalOf(draft, reason));
  }
}

/** Version 0.1.0 kept a card's fields under draft/NIGHT/ROUND/TABLE, with no names. */
function showOldDrafts() {
  for (const key of keysUnder("draft/")) {
    const [round, table] = key.split("/").slice(-2);
    const fields = new URLSearchParams((recall(key) || {}).values);
    const buncos = fields.getAll(`t${table}-buncos`).map((count, seat) => Number(count) && `${count} Bunco in seat ${seat + 1}`);
    const points = fields.getAll(`t${table}-points`);
    const words = [points.some(Boolean) && points.join("–"), ...buncos].filter(Boolean).join("; ") || "a result";
    const draft = { kind: "score", night: key, round, table, words, where: `round ${round}, table ${table}` };
    outbox.type(draft);
    outbox.abandon(outbox.ofTable(draft).pop().key, { reason: "It was entered before Bunco Host was updated." });
    keep(key, null);
  }
}

on("news", (news) => {
  unread = news;
  sweep();
});
document.addEventListener("visibilitychange", sweep);
showOldDrafts();
