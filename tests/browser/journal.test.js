// Undo, and the saved state.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Journal, Play, Step, data, line } from "./rules.js";

function storage(text) {
  const items = new Map(text === undefined ? [] : [["key", text]]);
  const store = { items, getItem: (key) => items.get(key) ?? null, setItem: (key, value) => items.set(key, value) };
  return Object.assign(store, { open: () => new Journal(() => store, "key") });
}

function take(journal, act, ends) {
  const step = new Step(journal.saved.scene, () => 1);
  act(step);
  journal.record(step.scene, step.log.map(([key]) => key), ends);
}

test("every step of a long seeded fight is undone exactly, across reloads", () => {
  const store = storage();
  let [journal, seed] = [store.open(), 20];
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  const history = [Play.scene()];
  const moves = [
    (step, id) => step.hit(id, { damage: random(9), mental: !random(4) }),
    (step, id) => step.side(id, ["ally", "adversary"][random(2)]),
    (step, id) => step.combine(id, Play.joiners(step.scene, step.scene.units[id])[0]?.id),
    (step) => step.enter(step.add(line(["thug", "rat"][random(2)], { count: 3, group: true, leader: "boss" }))),
    (step) => step.enter(step.add(line("patrol", { count: 2 }))),
    ...["disperse", "fortune", "feature", "endTurn", "nextRound", "rout", "replace"].map((name) => (step, id) => step[name](id)),
  ];
  const opening = [(step) => step.shift(60), (step) => step.open(data("bridge")), (step) => step.begin()];
  while (history.length < 150) {
    const ids = Object.keys(journal.saved.scene.units).map(Number);
    try {
      take(journal, opening.shift() ?? ((step) => moves[random(moves.length)](step, ids[random(ids.length)])));
      history.push(journal.saved.scene);
    } catch (error) {
      assert.ok(error instanceof Play.Refusal, error);
    }
  }
  for (const scene of history.reverse()) {
    journal = store.open();
    assert.deepEqual(journal.saved.scene, scene);
    journal.undo();
  }
});

test("the end of a scene can be undone, and the scene before that is forgotten", () => {
  const journal = storage().open();
  for (const amount of [1, 2, 4]) {
    take(journal, (step) => step.shift(amount));
    take(journal, (step) => step.open(), true);
  }
  while (journal.undo().length);
  assert.equal(journal.saved.scene.threat, 1 + 2);
});

test("a newer or damaged state is never overwritten, and can be set aside", () => {
  const good = storage();
  take(good.open(), (step) => step.shift(7));
  const text = good.items.get("key");
  const found = [
    ["newer", text.replace('"version":1', '"version":2')],
    ...[text.slice(0, -9), text.replace('"threat":7', '"threat":"x"'), "", "null", "[]", '{"version":1}'].map((it) => ["damaged", it]),
  ];
  for (const [trouble, stored] of found) {
    const store = storage(stored);
    const journal = store.open();
    take(journal, (step) => step.shift(2));
    take(journal, (step) => step.shift(1));
    journal.undo();
    assert.deepEqual([journal.trouble, [...store.items.values()]], [trouble, [stored]]);
    journal.setAside();
    assert.deepEqual([store.items.get("key:kept:1"), store.open().saved.scene.threat], [stored, 2]);
  }
});

test("play goes on, and says so, when storage is refused or full", () => {
  const refuse = () => assert.fail("refused");
  for (const journal of [new Journal(refuse, "key"), Object.assign(storage(), { setItem: refuse }).open()]) {
    take(journal, (step) => step.shift(2));
    journal.refresh();
    assert.deepEqual([journal.trouble, journal.saved.scene.threat], ["unsaved", 2]);
  }
});
