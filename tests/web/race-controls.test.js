// The race under random controls. Its learners are stand-ins, whose accuracy in a world is a hash of
// all that they have learned, so two runs agree only if they had the same batches in the same order.
import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32 } from "node:zlib";
import { expose } from "comlink";
import { seeded } from "../../tools/pretraining/random.ts";
import { accuracyIn, overallAccuracy } from "../../web/src/race/history.ts";
import { RACERS } from "../../web/src/race/racers.ts";
import { swapsLabels } from "../../web/src/race/worlds.ts";

const accuracyAfter = (lessons, world, racer) =>
  crc32(JSON.stringify([lessons, world, racer])) / 2 ** 32;

let network = "up";
let lastWorker;

/** Both ends of a worker, in this thread. */
class StandIn extends EventTarget {
  lessons = [];
  #inside = new EventTarget();

  constructor() {
    super();
    lastWorker = this;
    this.#inside.postMessage = (data) => this.#deliver(this, data);
    const accuracy = (world) => (racer) => [racer, accuracyAfter(this.lessons, world, racer)];
    const api = {
      start: () => 1,
      look: () => ({}),
      accuracy: (world) => Object.fromEntries(RACERS.map(accuracy(world))),
      learn: (world, first) => {
        if (network === "down") throw Object.assign(new Error("lost"), { name: "DownloadError" });
        this.lessons.push({ world, first });
        return { step: {}, pages: new Map() };
      },
    };
    expose(api, this.#inside);
  }

  postMessage(data) {
    this.#deliver(this.#inside, data);
  }

  terminate() {}

  #deliver(to, data) {
    setImmediate(() => to.dispatchEvent(new MessageEvent("message", { data })));
  }
}

Object.assign(globalThis, {
  HAS_FASHION: true,
  Worker: StandIn,
  document: {},
  addEventListener() {},
  history: { replaceState() {} },
});
const { Race } = await import("../../web/src/race/race.ts");

function open(address) {
  globalThis.location = new URL(address, "http://localhost/");
  return new Race();
}

/** Lets messages and a mocked clock move on, one turn at a time. */
async function pass(t, isOver) {
  for (let turn = 0; !isOver(turn); turn++) {
    await new Promise(setImmediate);
    t.mock.timers.tick(25);
  }
}

const rest = (t, race) => pass(t, () => !race.run.value.busy.value);

function figuresOf(race) {
  const { history, plan, setup } = race.run.value;
  const worlds = [...new Set(plan.value.map(({ world }) => world))];
  return {
    table: worlds.map((world) => accuracyIn(history.value, world)),
    large: RACERS.map((racer) => overallAccuracy(history.value, racer, swapsLabels(setup))),
  };
}

/** The table has a row for just the worlds that were shown, and the large figures are its mean. */
function checkFigures(race, lessons, story) {
  const { table, large } = figuresOf(race);
  for (const [world, row] of table.entries()) {
    const shown = lessons.some((lesson) => lesson.world === world);
    assert.equal(row?.neuron, shown ? accuracyAfter(lessons, world, "neuron") : undefined, story);
  }
  // Swapped labels contradict each other, so only the last world's row holds.
  const held = swapsLabels(race.run.value.setup) ? [table[lessons.at(-1)?.world]] : table;
  const rows = held.filter(Boolean);
  for (const [i, racer] of RACERS.entries()) {
    const mean = rows.reduce((sum, row) => sum + row[racer], 0) / rows.length;
    assert.ok(rows.length === 0 ? large[i] === undefined : Math.abs(large[i] - mean) < 1e-9, story);
  }
}

/** Those that the page has enabled. */
function controlsOf(race, pick) {
  const run = race.run.value;
  const world = run.world.value;
  const old = pick(run.plan.value).world;
  const swaps = swapsLabels(run.setup);
  const canReturn = accuracyIn(run.history.value, old) && old !== world && run.canVisit(old);
  return Object.entries({
    Play: !run.exhausted.value && (() => run.play()),
    Step: !run.exhausted.value && (() => run.step()),
    Pause: run.playing.value && (() => run.pause()),
    "New world": !swaps && run.canAddWorld.value && (() => run.addWorld()),
    [`Bring back ${old + 1}`]: canReturn && (() => run.visit(old)),
    Swap: swaps && run.canVisit(1 - world) && (() => race.swapLabels()),
    ...pick([
      ...Array(6).fill({}),
      { Reset: () => race.reset() },
      { Preset: () => race.configure({ preset: pick(["plus", "paper"]) }) },
    ]),
  }).filter(([, press]) => press);
}

test("after any controls, the large figures are the table's mean and the link replays them", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const starts = [
    "?plan=1x2-2x1-3x2",
    "?stream=split&plan=1x1-2x2",
    "?stream=swapped&plan=1x2-2x2",
    "",
  ];
  for (let seed = 1; seed <= 16; seed++) {
    const between = seeded(seed);
    const pick = (choices) => choices[Math.floor(between(0, choices.length))];
    const race = open(starts[seed % starts.length]);
    let [story, lessons] = [`Seed ${seed}:`, []];
    for (let round = 0; round < 12; round++) {
      // Some controls come while the run is still busy with the last.
      for (let presses = pick([1, 1, 2, 3]); presses > 0; presses--) {
        const [name, press] = pick(controlsOf(race, pick));
        story += ` ${name}`;
        lastWorker = undefined;
        press();
        const turns = pick([0, 1, 3, 8, 20]);
        await pass(t, (turn) => turn >= turns);
        lessons = lastWorker?.lessons ?? lessons;
      }
      race.run.value.pause();
      const link = race.link();
      await rest(t, race);
      lessons = race.run.value.started ? (lastWorker?.lessons ?? lessons) : [];
      checkFigures(race, lessons, story);
      if (lessons.length === 0) continue;

      const replay = open(link);
      replay.offer();
      await rest(t, replay);
      assert.deepEqual(figuresOf(replay), figuresOf(race), `${story}: ${link}`);
    }
  }
});

test("the default race comes back after a link", () => {
  const race = open("?stream=split&plan=1x2-2x2&pause=1");
  race.reset();
  assert.equal(new URL(race.link()).search, "?stream=split&plan=1x2-2x2");
  race.resetToDefault();
  race.reset();
  assert.deepEqual([new URL(race.link()).search, race.isDefault], ["", true]);
});

test("a failed download ends the playing, and trying again takes it up", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const race = open("?plan=1x3");
  const run = race.run.value;
  network = "down";
  run.play();
  await rest(t, race);
  assert.deepEqual([run.playing.value, run.failure.value.resumable], [false, true]);
  network = "up";
  void run.resume();
  assert.ok(run.playing.value);
  await rest(t, race);
  assert.equal(run.history.value.batches.length, 3);
});
