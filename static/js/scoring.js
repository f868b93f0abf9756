// What the host's round screen and a table's phone share: cards, a keypad, and following the room.
import { hear } from "./bell.js";
import { Card, readCard, stepTally } from "./card.js";
import { keep, keysUnder, recall } from "./device.js";
import { Keypad } from "./keypad.js";
import { ask, poll, say } from "./server.js";

export class Scoring {
  /** `screen` has an `address`, perhaps `followsTheRoom`, and hears `changed()`, `heard(news)` and `leftover(draft)`. */
  constructor(form, screen) {
    this.form = form;
    this.screen = screen;
    this.news = JSON.parse(form.dataset.news);
    this.drafts = `draft/${form.dataset.night}/`;
    this.round = form.dataset.round;
    this.token = form.elements.csrf_token ? form.elements.csrf_token.value : "";
    this.unreachable = "";
    this.cards = Array.from(form.querySelectorAll(".card"), (element) => new Card(element, this));
    this.keypad = new Keypad(form, this.cards);
  }

  start() {
    this.cards.forEach((card) => card.restoreDraft());
    this.form.addEventListener("click", (event) => this.tapped(event));
    this.form.addEventListener("change", ({ target }) => {
      if (target.matches(this.keypad.pad ? ".card [type=radio]" : ".card input")) this.keypad.cardOf(target).commit();
    });
    hear(this.news);
    this.hurry = poll(() => this.catchUp(), (trouble) => {
      this.unreachable = trouble;
      this.describe();
    });
    this.describe();
    for (const key of keysUnder(this.drafts)) {
      const [round, table] = key.slice(this.drafts.length).split("/");
      const draft = recall(key);
      if (round === this.round || !draft) continue;
      if (draft.outbox) this.screen.leftover({ key, round, table, parcel: draft.outbox });
      else if (Number(round) < Number(this.round) - 1) keep(key, null);
    }
  }

  saveUrl(round, table) {
    return this.form.dataset.save.replace("{round}", round).replace("{table}", table);
  }

  cardChanged(card) {
    this.keypad.prepare(card);
    if (this.hurry) this.describe();
  }

  cardSaved() {
    if (this.hurry) this.hurry();
  }

  describe() {
    const unsent = this.cards.find((card) => card.state === "unsent");
    const trouble = unsent ? unsent.failed : this.unreachable;
    const notice = document.getElementById("out-of-touch");
    say(notice, trouble && `${trouble} What you enter is kept on this device.`);
    notice.hidden = !trouble;
    this.screen.changed();
  }

  /** Something that stays on the screen until it is acknowledged. Gives the notice. */
  tell(words, key) {
    const notice = Object.assign(document.createElement("p"), { className: "notice notice--problem" });
    const done = Object.assign(document.createElement("button"), { className: "button", textContent: "OK" });
    done.addEventListener("click", () => {
      keep(key, null);
      notice.remove();
    });
    notice.append(words, done);
    document.getElementById("leftovers").append(notice);
    return notice;
  }

  tapped(event) {
    const button = event.target.closest("button");
    const card = button && this.keypad.cardOf(button);
    if (button && button.type === "submit") event.preventDefault();
    if (card && button.dataset.step) {
      stepTally(button);
      if (this.keypad.isTypingIn(card)) card.changed();
      else card.commit();
    } else if (card) {
      card.element.querySelector(".menu").open = false;
      card.act(button.value);
    }
  }

  offer(card, fresh) {
    // Digits meant for an empty box must not land on a result that has just come in.
    if (card.offer(fresh) && card.complete && card.element.contains(this.keypad.box)) this.keypad.select();
  }

  async catchUp() {
    const news = await ask(`${this.form.dataset.changes}?since=${this.news.mark}`);
    this.cards.forEach((card) => card.onOffer && this.offer(card, card.onOffer));
    if (!news) return;
    const movedOn = news.stage !== this.news.stage;
    const outdated = movedOn || news.setup !== this.news.setup;
    const typing = this.cards.some((card) => card.dirty || card.outbox);
    hear(news);
    // A phone's drafts outlast the reload, and come back as a conflict if they are too late.
    if (outdated && (this.screen.followsTheRoom || !(movedOn || typing))) {
      return location.replace(this.screen.address);
    }
    document.getElementById("moved-on").hidden = !outdated;
    this.news.mark = news.mark;
    for (const fresh of news.cards.map(readCard)) {
      const card = this.cards.find(({ number }) => number === fresh.dataset.table);
      if (card) this.offer(card, fresh);
    }
    this.screen.heard(news);
  }
}
