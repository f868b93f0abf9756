import assert from "node:assert/strict";
import { test } from "node:test";

import { Outbox } from "../../static/js/outbox.js";

const TABLE = { night: "n", owner: "host", round: "1", table: "2", seats: "1,2,3,4", revision: 5 };
const SAVED = { verdict: "saved", revision: 9 };
const USE_MINE = { label: "Use mine", do: "revision=7" };
const REFUSED = { verdict: "refused", reason: "Too late.", choices: [USE_MINE], dismiss: "OK" };
const OFFLINE = Object.assign(new Error("No Wi-Fi."), { passing: true });

const score = (points, more) => ({ ...TABLE, kind: "score", points, do: "", ...more });
const tap = (more) => ({ ...TABLE, kind: "tap", do: "act=tap", ...more });
const states = (outbox) => outbox.slips.map((slip) => slip.state);

/** A device. `answer` plays the server, and `open()` is a page load. */
class Device {
  stored = new Map();
  posted = [];
  keys = 0;
  answer = () => SAVED;

  open(canPost = () => true) {
    return new Outbox({
      store: {
        all: () => [...this.stored.values()].reverse().map((text) => JSON.parse(text)),
        put: (slip) => this.stored.set(slip.key, JSON.stringify(slip)),
        remove: (key) => this.stored.delete(key),
      },
      post: async (slip) => {
        this.posted.push({ ...slip });
        const answer = await this.answer(slip);
        if (answer instanceof Error) throw answer;
        return answer;
      },
      canPost,
      newKey: () => `key${++this.keys}`,
      answered() {},
      changed() {},
    });
  }
}

function device(answer) {
  const made = new Device();
  made.answer = () => answer;
  return [made, made.open()];
}

test("a slip is stored before it is sent, and forgotten only once it is saved", async () => {
  const [phone, outbox] = device(SAVED);
  outbox.send(tap());
  assert.deepEqual([states(outbox), phone.stored.size], [["sending"], 1]);
  await outbox.flush();
  assert.deepEqual([states(outbox), phone.stored.size, phone.posted.length], [[], 0, 1]);
});

test("what could not be sent goes after a reload, in order and under the same keys", async () => {
  const [phone, outbox] = device(OFFLINE);
  const keys = [outbox.send(tap()), outbox.send(score([21, 8])), outbox.send(tap())];
  await outbox.flush();
  assert.deepEqual([states(outbox), outbox.trouble], [["waiting", "waiting", "waiting"], "No Wi-Fi."]);
  phone.answer = () => SAVED;
  await phone.open().flush();
  assert.deepEqual(phone.posted.map(({ key }) => key), [keys[0], ...keys]);
});

test("a page closed in mid-send sends it again", () => {
  const [phone, outbox] = device(new Promise(() => {}));
  outbox.send(tap());
  assert.deepEqual(states(phone.open()), ["waiting"]);
});

test("a tap that may have counted is in doubt, and cannot be dismissed", async () => {
  const [, outbox] = device(OFFLINE);
  const key = outbox.send(tap());
  await outbox.flush();
  assert.deepEqual([outbox.inDoubt, outbox.dismiss(key), states(outbox)], [true, false, ["waiting"]]);
});

test("a refusal holds nothing up, and outlasts reloads until it is dismissed", async () => {
  const [phone, outbox] = device();
  phone.answer = (slip) => (slip.kind === "score" ? REFUSED : SAVED);
  const key = outbox.send(score([21, 8]));
  outbox.send(tap());
  await outbox.flush();
  const reloaded = phone.open();
  await reloaded.flush();
  assert.deepEqual([phone.posted.length, reloaded.find(key).refusal.reason], [2, "Too late."]);
  reloaded.dismiss(key);
  assert.equal(phone.stored.size, 0);
});

test("a choice sends the same points again", async () => {
  const [phone, outbox] = device(REFUSED);
  const key = outbox.send(score([21, 8]));
  await outbox.flush();
  phone.answer = () => SAVED;
  await outbox.choose(key, USE_MINE);
  assert.deepEqual([phone.posted[1].points, phone.posted[1].do, states(outbox)], [[21, 8], "revision=7", []]);
});

test("an error that will not pass is a refusal that can be tried again", async () => {
  const [, outbox] = device(new Error("Phones are off."));
  const key = outbox.send(tap());
  await outbox.flush();
  const { reason, choices } = outbox.find(key).refusal;
  assert.deepEqual([reason, choices], ["Phones are off.", [{ label: "Try again", do: "act=tap" }]]);
});

test("a dispute is asked about only after news, until the host has chosen", async () => {
  const [phone, outbox] = device({ verdict: "disputed" });
  outbox.send(score([1, 4]));
  await outbox.flush();
  await outbox.flush();
  assert.equal(phone.posted.length, 1);
  phone.answer = () => OFFLINE;
  await outbox.askAgain();
  assert.deepEqual(states(outbox), ["disputed"]);
  phone.answer = () => REFUSED;
  await outbox.flush();
  assert.deepEqual(states(outbox), ["refused"]);
});

test("a draft is never sent by itself, and keeps the revision that she first saw", async () => {
  const [phone, outbox] = device(SAVED);
  outbox.type(score([2, ""]));
  outbox.type(score([21, 8], { revision: 8 }));
  await outbox.flush();
  assert.deepEqual([phone.posted, outbox.slips.map(({ points, revision }) => [points, revision])], [[], [[[21, 8], 5]]]);
});

test("a score takes the place of its own table's draft and tally, and no other's", () => {
  const [, outbox] = device(OFFLINE);
  for (const more of [{}, { kind: "tally" }, { table: "3" }]) outbox.type(score([2, 1], more));
  outbox.send(score([21, 8]));
  assert.deepEqual(outbox.slips.map(({ table, state }) => [table, state]), [["3", "typing"], ["2", "sending"]]);
});

test("an abandoned draft is not written over by the next", () => {
  const [, outbox] = device(SAVED);
  outbox.type(score([2, ""]));
  outbox.abandon(outbox.slips[0].key, REFUSED);
  outbox.type(score([7, ""]));
  assert.deepEqual(states(outbox), ["refused", "typing"]);
});

test("her correction does not dispute her own first try, but has seen nobody else's", async () => {
  const [phone, outbox] = device(SAVED);
  outbox.send(score([21, 8]));
  outbox.send(score([21, 9]));
  outbox.send(score([1, 4], { revision: 0 }));
  outbox.send(score([5, 6], { table: "3" }));
  await outbox.flush();
  assert.deepEqual(phone.posted.map(({ revision }) => revision), [5, 9, 0, 5]);
});

test("typing a score again answers its refusal, but only for the same four, and never a Bunco's", async () => {
  const [, outbox] = device(REFUSED);
  const kept = [outbox.send(tap()), outbox.send(score([3, 4], { seats: "1,2,3,9" }))];
  outbox.send(score([21, 8]));
  kept.push(outbox.send(score([21, 9])));
  await outbox.flush();
  assert.deepEqual(outbox.slips.map(({ key }) => key), kept);
});

test("what this page may not send waits for one that may", async () => {
  const [phone] = device(SAVED);
  const outbox = phone.open((slip) => slip.owner !== "host");
  outbox.send(tap());
  outbox.send(tap({ owner: "table-2" }));
  await outbox.flush();
  assert.deepEqual([phone.posted.map(({ owner }) => owner), states(outbox)], [["table-2"], ["waiting"]]);
});

test("through any run of outages, lost answers, reloads and second tabs, each tap is counted once or shown", async () => {
  let seed = 1;
  const luck = (choices) => choices[(seed = (seed * 48271) % 2147483647) % choices.length];
  for (let run = 0; run < 200; run++) {
    const phone = new Device();
    const [counted, refusedFor, entered] = [new Set(), new Set(), []];
    const serve = ({ key }) => (refusedFor.has(key) ? REFUSED : counted.add(key) && SAVED);
    phone.answer = (slip) => luck([serve, () => OFFLINE, (lost) => serve(lost) && OFFLINE])(slip);
    const tabs = [phone.open(), phone.open()];
    for (let step = 0; step < 30; step++) {
      const tab = luck([0, 1]);
      const enter = () => entered.push(tabs[tab].send(tap()));
      await luck([
        enter,
        () => refusedFor.add(`key${phone.keys + 1}`) && enter(),
        () => tabs[tab].flush(),
        () => tabs[tab].load(),
        () => (tabs[tab] = phone.open()),
      ])();
    }
    await Promise.all(tabs.map((tab) => tab.flush()));
    phone.answer = serve;
    await new Promise(setImmediate);
    const last = phone.open();
    await last.flush();
    const shown = last.slips.filter(({ state }) => state === "refused").map(({ key }) => key);
    assert.deepEqual([...counted, ...shown].sort(), entered.sort());
  }
});

test("a tap that she has undone is never shown as not saved", async () => {
  const [phone, outbox] = device(OFFLINE);
  outbox.send(tap({ undoes: outbox.send(tap()) }));
  await outbox.flush();
  phone.answer = (slip) => (slip.undoes ? OFFLINE : { ...REFUSED, choices: [] });
  await outbox.flush();
  assert.deepEqual(states(outbox), ["waiting"]);
});

test("once its undoing is saved, a tap that failed cannot be tried again", async () => {
  const [phone, outbox] = device(OFFLINE);
  outbox.send(tap({ undoes: outbox.send(tap()) }));
  await outbox.flush();
  phone.answer = (slip) => (slip.undoes ? SAVED : new Error("Something went wrong."));
  await outbox.flush();
  assert.deepEqual(states(outbox), []);
});
