// The tables that a big round's page does not draw. The outbox may hold slips for them all the same.
import { Card } from "./card.js";

/** It has a card's state, and no boxes. */
class Undrawn extends Card {
  constructor(round, [table, name, savedState, needs]) {
    super({ dataset: { round, table: String(table), name, savedState, needs } });
  }

  /** Whoever they were typed for: only its card can tell whether the seats have changed. */
  get scores() {
    return this.slips.filter((slip) => slip.kind === "score");
  }

  /** A draft is never sent unseen. */
  get complete() {
    return false;
  }

  /** Whether this device has something for it that is not saved. */
  get isHeld() {
    return this.state !== this.server.savedState;
  }
}

/** None on any other page. */
export function undrawn() {
  const lists = document.getElementById("lists");
  return lists ? JSON.parse(lists.dataset.undrawn).map((table) => new Undrawn(lists.dataset.round, table)) : [];
}

/** The address of the page that draws these. */
export const pageOf = (tables) => `${location.pathname}?tables=${tables.map(({ place }) => place.table).join()}`;
