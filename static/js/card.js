// One table's card: what the server has, with whatever the outbox holds for it laid on top.
// The server decides who won, and says so by sending the card back.
import { isUnsent } from "./outbox.js";
import { say } from "./server.js";
import { isOurs, outbox, placeOf } from "./slips.js";

const STATUS = { typing: "Not saved yet", sending: "Saving…", unsent: "Not sent yet", refused: "Yours was not saved" };

export const cards = () => Array.from(document.querySelectorAll(".card[data-table]"), (element) => new Card(element));

export function cardOf(inside) {
  const element = inside && inside.closest(".card[data-table]");
  return element ? new Card(element) : null;
}

/** It holds nothing itself, so it can be made afresh at any time. */
export class Card {
  constructor(element) {
    this.element = element;
    this.server = element.dataset;
    this.place = placeOf(element.dataset);
  }

  all(selector) {
    return Array.from(this.element.querySelectorAll(selector));
  }

  /** Team by team, which is how a table reads its points out. */
  get boxes() {
    const boxes = this.all(".box");
    return boxes.length === 4 ? [0, 2, 1, 3].map((seat) => boxes[seat]) : boxes;
  }

  get slips() {
    return outbox.ofTable(this.place);
  }

  /** Points typed for other people are never shown for these. */
  get scores() {
    return this.slips.filter((slip) => slip.kind === "score" && slip.seats === this.place.seats);
  }

  get draft() {
    return this.scores.find((slip) => slip.state === "typing");
  }

  get onItsWay() {
    return this.scores.filter(isUnsent).pop();
  }

  /** The boxes, in the form's order, as they would be with no draft. */
  get beneath() {
    const saved = this.all(".box").map((box) => box.defaultValue);
    const { points } = this.onItsWay || {};
    return points && points.length === saved.length ? points : saved;
  }

  /** Where a new slip belongs. She has not seen what the server has since put beneath her own points. */
  get seen() {
    return Object.assign({}, this.place, { revision: (this.draft || this.onItsWay || this.place).revision });
  }

  get hasResult() {
    return this.server.savedState !== "waiting" || !!this.onItsWay;
  }

  get complete() {
    return this.boxes.every((box) => box.value);
  }

  get state() {
    if (this.draft) return "typing";
    if (this.slips.some(isUnsent)) return outbox.trouble ? "unsent" : "sending";
    return this.slips.some((slip) => slip.state === "refused") ? "refused" : this.server.savedState;
  }

  /** A score for this table. `points` go by team or by seat. */
  score(points, winner = "") {
    const teams = JSON.parse(this.server.teams);
    const names = points.length === 4 ? this.all(".player__name").map((name) => name.textContent) : teams;
    const parts = points.map((value, index) => `${value || "nothing yet"} for ${names[index]}`);
    const words = parts.concat(winner && `${teams[winner]} won`).filter(Boolean).join(", ");
    return Object.assign(this.seen, { kind: "score", points, winner, words, do: "", correcting: this.hasResult });
  }

  /** As the boxes and the choice of winners stand. */
  get typed() {
    const chosen = this.element.querySelector("[type=radio]:checked");
    return this.score(this.all(".box").map((box) => box.value.trim()), chosen ? chosen.value : "");
  }

  /** A box has changed. */
  type() {
    const { typed, draft } = this;
    const makesWay = draft && draft.fromBlank && !typed.points.some(Boolean);
    if (typed.points.join() !== this.beneath.join() && !makesWay) {
      outbox.type(Object.assign(typed, { fromBlank: draft ? draft.fromBlank : !this.beneath.some(Boolean) }));
    } else if (draft) {
      outbox.dismiss(draft.key);
    }
  }

  /** Send the draft, if every box is filled. */
  commit() {
    if (this.draft && this.complete) outbox.send(this.draft);
  }

  /** The winners have been tapped. */
  choose() {
    if (this.complete) outbox.send(this.typed);
    else this.draw();
  }

  /** One of the card's own buttons, such as Other partners. */
  answer(query, words) {
    const kind = new URLSearchParams(query).get("act") === "winners" ? "score" : "answer";
    if (this.slips.some((slip) => isUnsent(slip) && slip.do === query)) return;
    if (kind === "answer") this.commit();
    outbox.send(Object.assign(this.seen, { kind, words, do: query }));
  }

  draw() {
    const { state, draft, onItsWay } = this;
    const points = draft && draft.points.length === this.boxes.length ? draft.points : this.beneath;
    this.all(".box").forEach((box, index) => box.value === points[index] || (box.value = points[index]));
    for (const radio of this.all("[type=radio]")) {
      radio.checked = onItsWay ? radio.value === onItsWay.winner : radio.defaultChecked;
    }
    this.server.state = state;
    this.element.classList.toggle("card--undecided", !!(draft || onItsWay));
    say(this.element.querySelector("[data-part=status]"), STATUS[state] || this.server.savedStatus);
  }
}

/** A person's count for the round, with the taps that are on their way, at whichever table they were made. */
export function countOf(tally) {
  const { who, count, saved } = tally.dataset;
  const { round } = tally.closest("[data-round]").dataset;
  const taps = outbox.slips.filter((slip) => isOurs(slip) && isUnsent(slip) && slip.round === round);
  const hers = taps.filter((slip) => slip.who === who && slip.count === count);
  return hers.reduce((sum, { step }) => Math.max(sum + step, 0), Number(saved));
}

export function drawTally(tally) {
  const count = countOf(tally);
  const { word } = tally.dataset;
  const label = tally.querySelector(".tally__more").firstChild;
  tally.classList.toggle("tally--some", count > 0);
  say(label, count ? `${word} ×\u00a0${count}` : `+ ${word}`);
}
