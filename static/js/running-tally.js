// A table's score, roll by roll. It is a list of taps, so undoing one is exact.
// Its points are a draft until they are handed in. A Bunco, or anything else that is counted, is sent at once.
// What a tap clears and what rings the bell are data, from web/screens/running_tally.py.
import { countOf } from "./card.js";
import { keep, keysUnder, recall } from "./device.js";
import { say } from "./server.js";
import { outbox, tapFor } from "./slips.js";

const folder = ({ night, owner }) => `tally/${night}/${owner}/`;

/** Whoever keeps a tally has seen only a score that this phone sent, and what it has done to that since. */
export function noteSaved(slip, revision) {
  const key = folder(slip) + slip.round;
  const kept = recall(key);
  if (kept && revision && (slip.kind === "score" || kept.revision)) keep(key, Object.assign(kept, { revision }));
}

export class RunningTally {
  constructor(element, card) {
    this.element = element;
    this.card = card;
    this.rules = JSON.parse(element.dataset.rules);
    this.key = folder(card.place) + card.place.round;
    this.seats = card.place.seats.split(",");
    this.kept = recall(this.key) || { seats: this.seats, rolls: [] };
  }

  get draft() {
    return this.card.slips.find((slip) => slip.kind === "tally" && slip.state === "typing");
  }

  /** Take the tally up again, on a screen that has just been drawn. */
  resume() {
    this.noteTakeBack();
    if (!recall(this.key)) return;
    this.reseat();
    // Version 0.1.0 kept its counts until the hand-in.
    if (!this.card.hasResult) this.kept.rolls.filter((roll) => !roll.tap).forEach((roll) => this.count(roll));
    this.save();
  }

  /** A later round may come again with other people in it. */
  noteTakeBack() {
    for (const key of keysUnder(folder(this.card.place))) {
      const later = Number(key.split("/").pop()) > Number(this.card.place.round) && recall(key);
      if (later) keep(key, Object.assign(later, { takenBack: true }));
    }
  }

  /** Points stay with a seat that one person takes over. If the same four change chairs, their own rolls follow them. */
  reseat() {
    const { seats, rolls, takenBack } = this.kept;
    const sameFour = seats.every((sitter) => this.seats.includes(sitter));
    const newcomers = seats.filter((sitter, seat) => sitter !== this.seats[seat]).length;
    if (sameFour || (newcomers === 1 && !takenBack)) {
      const isOwn = (roll) => roll.counts || this.byPlayer;
      for (const roll of rolls) if (sameFour && isOwn(roll)) roll.seat = this.seats.indexOf(seats[roll.seat]);
      Object.assign(this.kept, { seats: this.seats, takenBack: false });
    } else {
      this.kept = { seats: this.seats, rolls: [] };
      if (this.draft) outbox.abandon(this.draft.key, { reason: "Other people sit here now, so the tally starts again." });
    }
  }

  /** Points tapped for a team, before the rules were changed, are nobody's own. */
  get byPlayer() {
    return this.rules.byPlayer && !this.kept.rolls.some((roll) => roll.forTeam);
  }

  add({ seat, points, counts }) {
    const roll = { seat: Number(seat), points, counts, forTeam: !this.rules.byPlayer && !counts };
    this.kept.rolls.push(roll);
    this.count(roll);
    this.save({ done: false });
  }

  undo() {
    const { tap } = this.kept.rolls.pop() || {};
    if (tap && !tap.shared) this.takeBack(tap);
    this.save({ done: false });
  }

  takeBack(tap) {
    if (!outbox.dismiss(tap.key) && !this.isTakenOff(tap)) {
      const back = tapFor(tap.place, tap.of, -1);
      outbox.send(Object.assign(back, { undoes: tap.key, do: `${back.do}&undoes=${tap.key}` }));
    }
  }

  /** The last roll's tap, if another screen has tapped one for her too. It may be the same roll. */
  get doubled() {
    const { tap } = this.kept.rolls[this.kept.rolls.length - 1] || {};
    const isHers = (roll) => roll.tap && roll.tap.of.who === tap.of.who && roll.counts === tap.of.count;
    const tally = tap && !tap.shared && this.tallyFor(tap.of);
    return tally && countOf(tally) > this.kept.rolls.filter(isHers).length ? tap : null;
  }

  /** Its points stay, and the other screen's tap stands for it. */
  countOnce() {
    this.takeBack(this.doubled);
    this.kept.rolls[this.kept.rolls.length - 1].tap.shared = true;
    this.save();
  }

  tallyFor({ who, count }) {
    return this.card.all(".tally").find(({ dataset }) => dataset.who === who && dataset.count === count);
  }

  /** Someone has already tapped the minus for it. */
  isTakenOff({ of, made }) {
    const tally = this.tallyFor(of);
    return !!tally && countOf(tally) < made;
  }

  /** The same points again keep the winners of their roll-off. */
  handIn() {
    const { typed } = this.card;
    const score = typed.points.join() === this.score.points.join() ? typed : this.score;
    score.revision = this.kept.revision || 0;
    this.save({ done: true, handedIn: outbox.send(score) });
  }

  /** The table's result has been entered some other way, or says the same. */
  giveWay() {
    if (this.kept.rolls.length && !this.kept.done) this.save({ done: true });
  }

  tallyOf(seat, counts) {
    return this.card.all(".player")[seat].querySelector(`.tally[data-count="${CSS.escape(counts)}"]`);
  }

  count(roll) {
    const tally = roll.counts && this.tallyOf(roll.seat, roll.counts);
    if (!tally) return;
    // Kept with the roll, so that Undo finds her wherever she is by then.
    const [place, of] = [this.card.place, Object.assign({}, tally.dataset)];
    roll.tap = { place, of, made: countOf(tally) + 1, key: outbox.send(tapFor(place, of, 1)) };
  }

  save(changes = {}) {
    keep(this.key, Object.assign(this.kept, changes));
    if (this.kept.rolls.length && !this.kept.done) {
      const { score } = this;
      outbox.type(Object.assign(score, { kind: "tally", words: `a tally of ${score.words}` }));
    } else if (this.draft) {
      outbox.dismiss(this.draft.key);
    }
    this.draw();
  }

  /** The points and each count, by seat. */
  get sums() {
    const sums = {};
    for (const name of ["points", ...this.rules.counts]) sums[name] = this.seats.map(() => 0);
    for (const { seat, points, counts } of this.kept.rolls) {
      const clears = this.rules.clears[points];
      if (clears) clears[seat].forEach((cleared) => (sums.points[cleared] = 0));
      else sums.points[seat] += Number(points);
      // A count may have been renamed since this roll.
      if (this.rules.counts.includes(counts)) sums[counts][seat]++;
    }
    return sums;
  }

  byTeam(name) {
    const bySeat = this.sums[name];
    return this.rules.teams.map((seats) => seats.reduce((sum, seat) => sum + bySeat[seat], 0));
  }

  get score() {
    return this.card.score((this.byPlayer ? this.sums.points : this.byTeam("points")).map(String));
  }

  draw() {
    const totals = this.byTeam("points");
    const part = (selector) => this.element.querySelector(selector);
    this.element.querySelectorAll("output").forEach((output, team) => say(output, String(totals[team])));
    part("#undo").disabled = !this.kept.rolls.length;
    say(part("#hand-in"), `Turn in ${totals.join("–")}`);
    for (const button of this.element.querySelectorAll(".roll")) {
      const tally = button.dataset.counts && this.tallyOf(button.dataset.seat, button.dataset.counts);
      button.dataset.badge = (tally && countOf(tally)) || "";
    }
    const { savedState, points } = this.card.server;
    const isIn = savedState !== "waiting" && `This table’s result is in${points && ": "}${points.split(",").join("–")}.`;
    const bell = !isIn && this.rules.bells.find(({ total, at }) => Math.max(...this.byTeam(total)) >= at);
    const { of } = this.doubled || {};
    const twice = of && `Another screen has a ${of.one} for ${of.whose} too.`;
    part("#same-roll").hidden = !twice;
    part(".running__line").classList.toggle("running__line--loud", !!bell && !twice);
    say(part("#target"), twice || isIn || (bell ? bell.words : "Tap each roll that scores."));
  }
}
