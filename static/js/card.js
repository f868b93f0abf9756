// One table's card: what is typed in it, and getting that safely to the server.
// The server decides who won, and says so by sending the card back.
import { keep, recall } from "./device.js";
import { ask, fill, parse, say } from "./server.js";
import { isDoubleTap } from "./taps.js";

const RETRY_MS = 2000;
const LOCAL_STATUS = { typing: "Not saved yet", sending: "Saving…", unsent: "Not sent. Trying again…" };

const isResult = (name) => /-(points|winner)$/.test(name);
const isBlank = (values) => Array.from(new URLSearchParams(values)).every(([name, value]) => !value || !isResult(name));

export class Card {
  /** `room` is the page's `Scoring`. */
  constructor(element, room) {
    this.room = room;
    this.number = element.dataset.table;
    this.draftKey = `${room.drafts}${room.round}/${this.number}`;
    // What the server has yet to acknowledge. It is sent again unchanged until it has.
    this.outbox = null;
    // Whether what was typed since then should follow it.
    this.sendAgain = false;
    this.sending = null;
    this.failed = false;
    // A newer card that had to wait, because she was typing.
    this.onOffer = null;
    this.element = element;
    this.adopt(element);
  }

  field(name) {
    return this.element.querySelector(`[name="t${this.number}-${name}"]`);
  }

  /** Team by team, which is how a table reads its points out. */
  get boxes() {
    const boxes = Array.from(this.element.querySelectorAll(".box"));
    return boxes.length === 4 ? [0, 2, 1, 3].map((seat) => boxes[seat]) : boxes;
  }

  get values() {
    const sent = Array.from(this.element.querySelectorAll("input")).filter(
      (input) => input !== this.field("revision") && (input.type !== "radio" || input.checked),
    );
    return new URLSearchParams(sent.map((input) => [input.name, input.value])).toString();
  }

  get dirty() {
    return this.values !== this.answered;
  }

  get complete() {
    const boxes = this.boxes;
    return boxes.length ? boxes.every((box) => box.value.trim()) : !!this.element.querySelector(":checked");
  }

  get state() {
    if (this.outbox) return this.failed ? "unsent" : "sending";
    return this.dirty && (this.complete || this.server.state !== "waiting") ? "typing" : this.server.state;
  }

  /** Take what the server said about this card as the truth. */
  adopt(source) {
    const status = source.querySelector("[data-part=status]").textContent;
    this.server = Object.assign({ status }, source.dataset);
    this.answered = this.values;
  }

  restoreDraft() {
    const draft = "unsaved" in this.server ? null : recall(this.draftKey);
    if (draft && (draft.outbox || draft.values !== this.values)) {
      this.layOver(draft);
      this.outbox = draft.outbox;
      this.sendAgain = draft.sendAgain;
      if (this.outbox) this.outbox.restored = true;
    }
    this.changed();
    if (draft && !draft.outbox && isBlank(draft.values) && this.complete) this.commit();
    else this.send();
  }

  /** Put earlier typing back, under its own revision. Buncos alone go over a result without blanking it. */
  layOver({ values, revision }) {
    const typed = new URLSearchParams(values);
    if (typed.get(this.field("seats").name) !== this.field("seats").value) return;
    if (isBlank(values)) {
      const result = Array.from(new URLSearchParams(this.values)).filter(([name]) => isResult(name));
      result.forEach(([name]) => typed.delete(name));
      result.forEach(([name, value]) => typed.append(name, value));
    }
    // With no result to dispute, the newer revision will do.
    if (this.setValues(typed) && this.dirty && this.server.state !== "waiting") this.field("revision").value = revision;
  }

  setValues(typed) {
    if (typed.getAll(`t${this.number}-points`).length !== this.boxes.length) return false;
    const seen = {};
    for (const input of this.element.querySelectorAll("input")) {
      const index = (seen[input.name] = input.name in seen ? seen[input.name] + 1 : 0);
      if (input.type === "radio") input.checked = typed.get(input.name) === input.value;
      else if (typed.has(input.name)) input.value = typed.getAll(input.name)[index];
    }
    return true;
  }

  changed() {
    const state = this.state;
    this.element.dataset.state = state;
    say(this.element.querySelector("[data-part=status]"), LOCAL_STATUS[state] || this.server.status);
    this.element.querySelectorAll(".tally").forEach(drawTally);
    const { outbox, sendAgain, values } = this;
    const unsaved = outbox || this.dirty || "unsaved" in this.server;
    const refused = !outbox && !this.dirty && state === "refused";
    const revision = this.field("revision").value;
    // A refused result is sent again after a reload, to bring its reason back.
    keep(this.draftKey, unsaved && { values, revision, sendAgain, outbox: refused ? this.parcel() : outbox });
    this.room.cardChanged(this);
  }

  parcel(action = "") {
    return { values: this.values, revision: this.field("revision").value, action };
  }

  /** Save, if every box is filled and something is new. */
  commit() {
    if (this.outbox) this.sendAgain = true;
    else if (this.dirty && this.complete) this.outbox = this.parcel();
    this.changed();
    return this.send();
  }

  /** Send a result that was worked out elsewhere on the page, given as lists of values by field. */
  async handIn(fields) {
    const typed = new URLSearchParams([[this.field("seats").name, this.field("seats").value]]);
    for (const name of Object.keys(fields)) {
      fields[name].forEach((value) => typed.append(`t${this.number}-${name}`, value));
    }
    if (this.setValues(typed)) return this.commit();
    // The card has no boxes for these, and is redrawn from the answer.
    await this.sending;
    this.outbox = Object.assign(this.parcel(), { values: typed.toString(), restored: true });
    this.changed();
    return this.send();
  }

  /** One of the card's own buttons: clear, re-partner, or choose between two versions. */
  async act(action) {
    await this.commit();
    if (this.outbox) return;
    this.outbox = this.parcel(action);
    this.changed();
    await this.send();
  }

  send() {
    if (this.outbox && !this.sending) this.sending = this.deliver();
    return this.sending;
  }

  async deliver() {
    clearTimeout(this.retry);
    try {
      while (this.outbox) {
        const body = parcelBody(this.number, this.outbox);
        body.set("csrf_token", this.room.token);
        const answer = await ask(this.room.saveUrl(this.room.round, this.number), { body });
        // It stays in the outbox, and is shown as a conflict once the page has caught up.
        if (answer.late) throw new Error(answer.late);
        this.receive(readCard(answer.html));
      }
      this.room.cardSaved();
    } catch (error) {
      this.failed = error.message;
      this.retry = setTimeout(() => this.send(), RETRY_MS);
    }
    this.sending = null;
    this.changed();
  }

  receive(fresh) {
    const sent = this.outbox;
    const typedSince = this.values !== sent.values && this.dirty && (this.sendAgain || !sent.restored);
    this.outbox = null;
    this.failed = false;
    if (typedSince && this.sameShape(fresh)) {
      this.field("revision").value = fresh.querySelector("[name$=-revision]").value;
      this.adopt(fresh);
      this.answered = null;
      if (this.sendAgain && this.complete) this.outbox = this.parcel();
    } else {
      this.show(fresh);
    }
    this.sendAgain = false;
  }

  /** A newer card from elsewhere. It never overwrites typing, which gets its dispute when it is saved. */
  offer(fresh) {
    this.onOffer = Number(fresh.dataset.revision) > Number(this.server.revision) ? fresh : null;
    const typing = this.dirty || "unsaved" in this.server;
    if (!this.onOffer || this.outbox || (typing && !isBlank(this.values))) return false;
    const mine = typing && this.parcel();
    this.onOffer = null;
    this.show(fresh);
    if (mine) this.layOver(mine);
    this.commit();
    return true;
  }

  sameShape(fresh) {
    const seats = fresh.querySelector("[name$=-seats]").value;
    return seats === this.field("seats").value && fresh.className === this.element.className;
  }

  /** In place where possible, since a button that is replaced mid-tap loses the tap. */
  show(fresh) {
    if (this.sameShape(fresh)) {
      for (const part of fresh.querySelectorAll("[data-part]")) {
        fill(this.element.querySelector(`[data-part="${part.dataset.part}"]`), part.innerHTML);
      }
      const inputs = Array.from(fresh.querySelectorAll("input:not([type=radio]), input:checked"));
      this.setValues(new URLSearchParams(inputs.map((input) => [input.name, input.value])));
    } else {
      this.element.replaceWith(fresh);
      this.element = fresh;
    }
    this.adopt(fresh);
  }
}

export function parcelBody(table, { values, revision, action }) {
  const body = new URLSearchParams(values);
  body.set(`t${table}-revision`, revision);
  body.set(`t${table}-do`, action);
  return body;
}

export function readCard(html) {
  return parse(html).querySelector(".card");
}

export function stepTally(button) {
  if (isDoubleTap(button)) return;
  const input = button.closest(".tally").querySelector("input");
  input.value = Math.max((Number(input.value) || 0) + Number(button.dataset.step), 0);
}

function drawTally(tally) {
  const count = Number(tally.querySelector("input").value) || 0;
  const word = tally.dataset.word;
  tally.classList.toggle("tally--some", count > 0);
  tally.querySelector(".tally__less").hidden = !count;
  tally.querySelector(".tally__more").firstChild.nodeValue = count ? `${word} × ${count}` : `+ ${word}`;
}
