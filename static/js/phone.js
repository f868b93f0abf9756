// A table's own screen: a running tally or just the result, and what became of a report sent too late.
import { parcelBody } from "./card.js";
import { keep, recall } from "./device.js";
import { RunningTally } from "./running-tally.js";
import { Scoring } from "./scoring.js";
import { ask } from "./server.js";

const form = document.getElementById("round");
const seats = document.getElementById("seats");
const refusalKey = `refusal/${form.dataset.night}`;
let started = !(seats && seats.open);
let tally = null;

const scoring = new Scoring(form, {
  address: form.dataset.changes.replace(/\/changes$/, ""),
  followsTheRoom: true,
  changed() {
    if (card) form.querySelector("[data-key=Next]").textContent = card.complete ? "Save" : "Next";
    if (!tally || card.field("seats").value === tally.seats.join()) return;
    // The tally's buttons name the old seats. If a result was refused, the reason outlasts the reload.
    const refusal = card.element.querySelector("p.card__note--problem");
    keep(refusalKey, refusal && refusal.textContent);
    location.replace(this.address);
  },
  heard(news) {
    if (news.started && !started && card) seats.open = false;
    started = news.started;
  },
  async leftover(draft) {
    try {
      const answer = await ask(scoring.saveUrl(draft.round), { body: parcelBody(draft.table, draft.parcel) });
      if (answer.late) scoring.tell(answer.late, draft.key);
      else keep(draft.key, null);
    } catch (error) {
      setTimeout(() => this.leftover(draft), 2000);
    }
  },
});
const [card] = scoring.cards;

function show(mode) {
  form.querySelector(`[name=mode][value=${mode}]`).checked = true;
  tally.element.hidden = mode !== "tally";
  document.getElementById("result").hidden = mode === "tally";
  scoring.keypad.select(mode === "tally" || seats.open ? null : card.boxes.find((box) => !box.value));
}

scoring.start();
if (recall(refusalKey)) scoring.tell(recall(refusalKey), refusalKey);
if (card) {
  tally = new RunningTally(document.getElementById("running"), `tally/${form.dataset.night}/${scoring.round}`);
  tally.load(card.field("seats").value.split(","));
  show(card.state === "waiting" && !card.dirty ? recall("mode") || "result" : "result");
  form.addEventListener("change", ({ target }) => {
    if (target.name !== "mode") return;
    keep("mode", target.value);
    seats.open = false;
    show(target.value);
  });
  document.getElementById("hand-in").addEventListener("click", () => {
    card.handIn(tally.fields);
    show("result");
  });
}
