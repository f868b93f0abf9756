// Everything entered on this device and not yet saved. It knows nothing of pages, so it is tested without one.
//
//   typing ─▶ waiting ◀─▶ sending ─▶ saved, and gone from here
//      │         ▲           ├─────▶ disputed: the host is choosing, and we ask again
//      └──────▶ refused ◀────┘
//
// A slip leaves only by being saved, erased, undone, dismissed, or typed again.
// Its `kind` is "score", "tally" (a score that is still running), "tap" or "answer".

const PLACE = ["night", "owner", "round", "table"];

export const samePlace = (one, other) => PLACE.every((name) => one[name] === other[name]);
export const isUnsent = (slip) => slip.state === "waiting" || slip.state === "sending";
const draftKey = (slip) => [slip.kind, ...PLACE.map((name) => slip[name])].join(":");

export class Outbox {
  /**
   * `store` has `all()`, `put(slip)` and `remove(key)`. `post(slip)` gives the server's answer, or throws an error
   * that is `passing` if it is worth trying again unasked. `answered(slip, answer)` is called before `changed()`.
   */
  constructor({ store, post, canPost, newKey, answered, changed }) {
    Object.assign(this, { store, post, canPost, newKey, answered, changed });
    // Why the last attempt did not get through, or nothing.
    this.trouble = "";
    this.delivering = false;
    this.toAskAgain = new Set();
    this.slips = [];
    this.load();
  }

  /** Take in what an earlier page, or another tab, has stored. */
  load() {
    const flying = this.slips.find((slip) => slip.state === "sending");
    this.slips = this.store.all().sort((one, other) => one.order - other.order);
    for (const slip of this.slips.filter(isUnsent)) slip.state = flying && flying.key === slip.key ? "sending" : "waiting";
  }

  ofTable(place) {
    return this.slips.filter((slip) => samePlace(slip, place));
  }

  find(key) {
    return this.slips.find((slip) => slip.key === key);
  }

  /** Whether the server may have counted a tap that is still here, so that adding the two would count it twice. */
  get inDoubt() {
    return this.slips.some((slip) => slip.kind === "tap" && slip.tried && isUnsent(slip) && this.canPost(slip));
  }

  /** A table has one draft of each kind. It keeps the revision that she saw when she began. */
  type(slip) {
    const { revision } = this.find(draftKey(slip)) || slip;
    this.put(Object.assign({}, slip, { key: draftKey(slip), state: "typing", revision, order: this.nextOrder() }));
    this.changed();
  }

  /** Gives the slip's key. A score takes the place of whatever was being typed or tallied for its table. */
  send(slip) {
    const key = this.newKey();
    this.put(Object.assign({}, slip, { key, state: "waiting", order: this.nextOrder() }));
    if (slip.kind === "score") this.removeAll(this.ofTable(slip).filter(({ state }) => state === "typing"));
    this.dropRetyped();
    this.changed();
    this.flush();
    return key;
  }

  /** A draft that can no longer be finished where it was begun. */
  abandon(key, { reason, choices = [], dismiss = "OK" }) {
    const [draft, refusal] = [this.find(key), { reason, choices, dismiss }];
    this.put(Object.assign({}, draft, { key: this.newKey(), state: "refused", refusal }));
    this.removeAll([draft]);
    this.changed();
  }

  /** Send a refused slip again, with one of the choices that its refusal gave. */
  choose(key, choice) {
    this.amend(key, { state: "waiting", do: choice.do, refusal: null });
    this.changed();
    return this.flush();
  }

  /** Only a draft or a refusal: anything else may already have been counted. */
  dismiss(key) {
    const slip = this.find(key);
    if (!slip || !["typing", "refused"].includes(slip.state)) return false;
    this.removeAll([slip]);
    this.changed();
    return true;
  }

  /** Something has changed, so the host may have settled a dispute. */
  askAgain() {
    for (const slip of this.slips) if (slip.state === "disputed") this.toAskAgain.add(slip.key);
    return this.flush();
  }

  /** Resolves once nothing more can be sent for now. Slips go one at a time, in the order entered. */
  flush() {
    if (!this.delivering) this.delivery = this.deliverAll();
    return this.delivery;
  }

  async deliverAll() {
    const isDue = (slip) => (slip.state === "waiting" || this.toAskAgain.has(slip.key)) && this.canPost(slip);
    this.delivering = true;
    try {
      for (let slip; (slip = this.slips.find(isDue)); ) {
        await this.deliver(slip);
        if (this.trouble) break;
      }
    } finally {
      this.delivering = false;
    }
  }

  async deliver(slip) {
    if (!this.toAskAgain.delete(slip.key)) this.amend(slip.key, { state: "sending", tried: true });
    const answer = await this.post(slip).catch((error) => failure(error, slip));
    this.trouble = answer.trouble || "";
    if (!this.trouble) this.settle(slip, answer);
    else if (slip.state === "disputed") this.toAskAgain.add(slip.key);
    else this.amend(slip.key, { state: "waiting" });
    this.changed();
  }

  settle(slip, answer) {
    const { verdict, reason, choices, dismiss, revision } = answer;
    if (verdict === "saved") {
      this.removeAll([slip, ...this.slips.filter(({ key }) => key === slip.undoes)]);
      // What follows was typed in sight of this one, so it is no stranger to the revision that this made.
      for (const later of this.ofTable(slip)) {
        if (later.revision >= slip.revision && later.revision < revision) this.amend(later.key, { revision });
      }
    } else if (this.slips.some(({ undoes }) => undoes === slip.key) && !choices.length) {
      // She has taken this tap back, so to name it would have the host add a Bunco that nobody rolled.
      this.removeAll([slip]);
    } else {
      this.amend(slip.key, { state: verdict, refusal: verdict === "refused" ? { reason, choices, dismiss } : null });
      this.dropRetyped();
    }
    this.answered(slip, answer);
  }

  /** A newer score for the same four is her answer to an older one that was refused or disputed. */
  dropRetyped() {
    const scores = this.slips.filter((slip) => slip.kind === "score" && slip.state !== "typing");
    const isRetyped = (slip) => scores.some((s) => s.order > slip.order && samePlace(s, slip) && s.seats === slip.seats);
    this.removeAll(scores.filter((slip) => !isUnsent(slip) && isRetyped(slip)));
  }

  nextOrder() {
    return Math.max(0, ...this.slips.map((slip) => slip.order)) + 1;
  }

  /** Does nothing if another tab has settled it meanwhile. */
  amend(key, changes) {
    const slip = this.find(key);
    if (slip) this.store.put(Object.assign(slip, changes));
  }

  put(slip) {
    this.slips = this.slips.filter(({ key }) => key !== slip.key).concat(slip);
    this.store.put(slip);
  }

  removeAll(slips) {
    for (const { key } of slips) {
      this.slips = this.slips.filter((slip) => slip.key !== key);
      this.store.remove(key);
    }
  }
}

function failure(error, slip) {
  if (error.passing) return { trouble: error.message };
  const choices = [{ label: "Try again", do: slip.do }];
  return { verdict: "refused", reason: error.message, choices, dismiss: "Forget it" };
}
