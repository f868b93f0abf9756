// A table's score, roll by roll. It is a list of taps, so undoing one is exact.
// What a tap clears and what rings the bell are data, from web/screens/running_tally.py.
import { keep, recall } from "./device.js";
import { isDoubleTap } from "./taps.js";

export class RunningTally {
  constructor(element, key) {
    this.element = element;
    this.rules = JSON.parse(element.dataset.rules);
    this.key = key;
    this.rolls = [];
    element.addEventListener("click", ({ target }) => {
      const button = target.closest(".roll, #undo");
      // Quick taps on +1 are meant; two Buncos in a blink are not.
      if (!button || (button.dataset.counts && isDoubleTap(button))) return;
      const { seat, points, counts } = button.dataset;
      if (button.id === "undo") this.rolls.pop();
      else this.rolls.push({ seat: Number(seat), points, counts });
      keep(this.key, { seats: this.seats, rolls: this.rolls });
      this.draw();
    });
  }

  /** Points stay with a seat whoever takes it over. If the same four change chairs, their own rolls follow them. */
  load(seats) {
    const kept = recall(this.key) || { seats, rolls: [] };
    const sameFour = kept.seats.every((sitter) => seats.includes(sitter));
    const isOwn = (roll) => roll.counts || this.rules.byPlayer;
    this.seats = seats;
    this.rolls = kept.rolls;
    for (const roll of this.rolls) if (sameFour && isOwn(roll)) roll.seat = seats.indexOf(kept.seats[roll.seat]);
    this.draw();
  }

  /** The points and each count, by seat. */
  get sums() {
    const sums = {};
    for (const name of ["points", ...this.rules.counts]) sums[name] = this.seats.map(() => 0);
    for (const { seat, points, counts } of this.rolls) {
      const clears = this.rules.clears[points];
      if (clears) clears[seat].forEach((cleared) => (sums.points[cleared] = 0));
      else sums.points[seat] += Number(points);
      if (counts) sums[counts][seat]++;
    }
    return sums;
  }

  byTeam(name) {
    const bySeat = this.sums[name];
    return this.rules.teams.map((seats) => seats.reduce((sum, seat) => sum + bySeat[seat], 0));
  }

  /** As the card's fields would hold it. */
  get fields() {
    return Object.assign(this.sums, !this.rules.byPlayer && { points: this.byTeam("points") });
  }

  draw() {
    const totals = this.byTeam("points");
    this.element.querySelectorAll("output").forEach((output, team) => (output.textContent = totals[team]));
    this.element.querySelector("#undo").disabled = !this.rolls.length;
    this.element.querySelector("#hand-in").textContent = `Hand in ${totals.join("–")}`;
    const bell = this.rules.bells.find(({ total, at }) => Math.max(...this.byTeam(total)) >= at);
    Object.assign(this.element.querySelector("#target"), { hidden: !bell, textContent: bell ? bell.words : "" });
  }
}
