// Drawing the grid of typed totals: what the server has, with this device's unsaved cells laid on top.
import * as cells from "./cells.js";
import { NEEDS_READ_ONLY } from "./keypad.js";
import { say } from "./server.js";

const [WINS, LOSSES] = [0, 1];
const text = (figure) => (figure === null ? "" : String(figure));
const counted = (number, word) => `${number.toLocaleString("en-US")} ${word}${number === 1 ? "" : "s"}`;

export class Grid {
  constructor(form) {
    this.form = form;
    this.mark = -1;
    /** Each has its `element` and `boxes`, and `stored` as web/screens/totals_grid.py gives it. */
    this.rows = Array.from(form.querySelectorAll(".sheet"), Grid.row);
    this.rounds = Grid.row(form.querySelector("#sheet-0"));
    this.byElement = new Map([this.rounds, ...this.rows].map((row) => [row.element, row]));
    for (const box of form.querySelectorAll(".figure")) {
      box.setAttribute("inputmode", "none");
      box.readOnly = NEEDS_READ_ONLY;
    }
  }

  static row(element) {
    return { element, player: element.id.split("-")[1], boxes: Array.from(element.querySelectorAll(".figure")) };
  }

  rowOf(part) {
    return this.byElement.get(part.closest(".sheet, #sheet-0"));
  }

  /** A poll that was overtaken by a save is old news. */
  take({ mark, grid }) {
    if (mark < this.mark) return;
    Object.assign(this, { mark, doubt: grid.doubt });
    this.rounds.stored = grid.rounds;
    for (const row of this.rows) row.stored = grid.rows[row.player] || row.stored;
  }

  storedIn(box) {
    const row = this.rowOf(box);
    return text(row.stored.typed[row.boxes.indexOf(box)]);
  }

  /** Losses are, except for someone who came or went. */
  isWorkedOut(box) {
    const { boxes, stored } = this.rowOf(box);
    return box === boxes[LOSSES] && stored.rounds !== null;
  }

  isAwaited(row) {
    return row.stored.awaited && !row.boxes[WINS].value;
  }

  /** The doubt that is spelled out is about the row that she is `at`, if it has one. */
  draw(at) {
    const mine = new Map(cells.ours().map((cell) => [cell.id, cell]));
    for (const row of [this.rounds, ...this.rows]) {
      const own = row.boxes.map((box) => mine.get(box.dataset.cell));
      // With a thousand rows, only those that differ can be afforded at each key.
      const look = JSON.stringify([row.stored, own, own.some(Boolean) && cells.trouble]);
      if (look !== row.look) this.drawRow(Object.assign(row, { look }), own);
    }
    const doubted = this.rows.filter((row) => row.stored.doubt);
    const sheetsIn = this.rows.filter((row) => row.boxes[WINS].value).length;
    const awaited = this.rows.filter((row) => this.isAwaited(row)).length;
    const toCheck = doubted.length + (this.doubt ? 1 : 0);
    const stuck = Array.from(mine.values()).filter((cell) => cell.refusal || cells.trouble).length;
    const progress = awaited ? `${counted(awaited, "sheet")} to go` : `${counted(sheetsIn, "sheet")} in`;
    const state = stuck ? `${stuck} not saved` : toCheck ? `${toCheck} to check` : "";
    say(this.form.querySelector("#totals-count"), [progress, state.replace(/ /g, "\u00a0")].filter(Boolean).join(", "));
    const first = doubted.includes(at) ? at : !this.doubt && doubted[0];
    say(this.form.querySelector("#totals-doubt"), first ? first.stored.doubt : this.doubt);
  }

  drawRow({ element, boxes, stored }, own) {
    boxes.forEach((box, index) => {
      const value = own[index] && !own[index].refusal ? own[index].text : text(stored.typed[index]);
      if (box.value !== value) box.value = value;
      const follows = index === LOSSES && boxes[WINS].value && stored.rounds !== null;
      box.placeholder = follows ? Math.max(stored.rounds - Number(boxes[WINS].value), 0) : text(stored.standing[index]);
    });
    const note = element.querySelector(".sheet__note");
    if (!note) return;
    const waiting = own.some(Boolean);
    const stuck = own.some((cell) => cell && (cell.refusal || cells.trouble));
    const typed = stored.typed.some((figure) => figure !== null);
    const needsWins = typed && stored.awaited;
    say(note, stuck ? "Not saved yet" : waiting ? "" : stored.brief || (needsWins ? "Needs the wins" : typed ? "Saved" : ""));
    element.classList.toggle("sheet--stuck", stuck);
    element.classList.toggle("sheet--doubted", !waiting && !!(stored.doubt || needsWins));
    element.classList.toggle("sheet--saved", !waiting && typed && !stored.doubt && !needsWins);
  }
}
