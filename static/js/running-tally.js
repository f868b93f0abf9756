// A table's score, roll by roll. It is a list of taps, so undoing one is exact.
import { keep, recall } from "./device.js";
import { isDoubleTap } from "./taps.js";

export class RunningTally {
  constructor(element, key) {
    this.element = element;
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
    const isOwn = (roll) => roll.counts || this.element.dataset.boxes === "4";
    this.seats = seats;
    this.rolls = kept.rolls;
    for (const roll of this.rolls) if (sameFour && isOwn(roll)) roll.seat = seats.indexOf(kept.seats[roll.seat]);
    this.draw();
  }

  /** Points, Buncos, minis and wipeouts, by seat. */
  get sums() {
    const sums = { points: [0, 0, 0, 0], buncos: [0, 0, 0, 0], minis: [0, 0, 0, 0], wipeouts: [0, 0, 0, 0] };
    for (const { seat, points, counts } of this.rolls) {
      if (points === "wipe") sums.points[seat] = sums.points[seat ^ 2] = 0;
      else sums.points[seat] += Number(points);
      if (counts) sums[counts][seat]++;
    }
    return sums;
  }

  get totals() {
    const { points } = this.sums;
    return [points[0] + points[2], points[1] + points[3]];
  }

  /** As the card's fields would hold it. */
  get fields() {
    return Object.assign(this.sums, this.element.dataset.boxes === "2" && { points: this.totals });
  }

  draw() {
    const totals = this.totals;
    this.element.querySelectorAll("output").forEach((output, team) => (output.textContent = totals[team]));
    this.element.querySelector("#undo").disabled = !this.rolls.length;
    this.element.querySelector("#hand-in").textContent = `Hand in ${totals.join("–")}`;
    const target = Number(this.element.dataset.target);
    const bunco = this.sums.buncos.some(Boolean);
    const banner = this.element.querySelector("#target");
    banner.hidden = !target || !(bunco || Math.max(...totals) >= target);
    banner.textContent = `${bunco ? "Bunco" : `That’s ${target}`}! Ring the bell.`;
  }
}
