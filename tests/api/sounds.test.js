// Sound in JavaScript. tests/python/test_sounds.py holds its files' answers to the other interfaces'.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Neuron, readSound, soundLevel, spectrogram, splitSound } from "../../dist/index.js";
import { NeuronWorker } from "../../dist/worker.js";

/** A second for each pair of pitches, with a whistle from one to the other in its middle. */
function whistles(pitches, rate = 16_000) {
  const samples = Float32Array.from({ length: pitches.length * rate }, (_, i) => {
    const [[from, to], time] = [pitches[Math.floor(i / rate)], (i % rate) / rate - 0.3];
    if (time < 0 || time > 0.4) return 0;
    const turns = time * (from + ((to - from) * time) / 0.8);
    return (Math.sin(2 * Math.PI * turns) * Math.sin((Math.PI * time) / 0.4)) / 2;
  });
  return { samples, rate };
}

const up = (shift = 0) => [500 + shift, 1400 + shift];
const down = (shift = 0) => up(shift).reverse();
const shifts = [-40, -10, 20, 50];

const neuron = await Neuron.create({ input: "audio" });
for (const glide of [up, down]) {
  const clips = await splitSound(whistles(shifts.map(glide)));
  await neuron.learn(clips, Array(shifts.length).fill(glide.name));
}

test("samples may have any rate, channels and type", async () => {
  const { samples } = whistles([down()], 44_100);
  const sounds = [[samples, samples], Int16Array.from(samples, (x) => 999 * x), [...samples]];
  const answers = await neuron.predict(sounds.map((each) => ({ samples: each, rate: 44_100 })));
  for (const { label, familiar } of answers) assert.deepEqual([label, familiar], ["down", true]);
  await assert.rejects(neuron.predict({ samples }), /rate must be a finite number/);
  await assert.rejects(neuron.predict([new Int16Array(9)]), /need their rate/);
});

test("silence is not familiar, and what cannot be read keeps its row", async () => {
  const odd = [new Float32Array(8000), [], [Number.NaN]].map((samples) => ({
    samples,
    rate: 8000,
  }));
  const answers = await neuron.predict([...odd, new Uint8Array(99), null]);
  assert.ok(answers.every(({ familiar }) => !familiar));
  for (const [i, flaw] of [/^silent/, /no sound/, /not finite/, /damaged/, /missing/].entries()) {
    assert.match(answers[i].flaw, flaw);
  }
});

test("a listener in a worker hears in pieces what the neuron hears at once", async () => {
  const { samples, rate } = whistles([up(), [3000, 3000], down()], 48_000);
  const events = await neuron.events({ samples, rate });
  const heard = events.map(({ label, start }) => `${label} at ${start.toFixed(1)}`);
  assert.deepEqual(heard, ["up at 0.3", "down at 2.3"]);

  const worker = await NeuronWorker.load(neuron.save());
  const listener = await worker.listen();
  const calls = [];
  for (let at = 0; at < samples.length; at += 4001) {
    calls.push(listener.hear({ samples: samples.subarray(at, at + 4001), rate }));
  }
  await assert.rejects(listener.hear({ samples, rate: 8000 }), /began with 1 × 48000/);
  assert.deepEqual((await Promise.all([...calls, listener.end()])).flat(), events);
  worker.dispose();
});

test("a sound can be shown", async () => {
  const clip = await readSound(whistles([up()], 48_000));
  assert.deepEqual([clip.samples.length, clip.rate], [16_000, 16_000]);
  const { data, width } = await spectrogram(clip);
  const loudestLine = (x) => {
    const column = data.filter((_, i) => i % width === x);
    return column.indexOf(Math.max(...column));
  };
  assert.ok(loudestLine(60) < loudestLine(40));
  assert.equal(await soundLevel(new Float32Array(800)), 0);
  assert.equal(await soundLevel(Float32Array.from({ length: 800 }, (_, i) => (-1) ** i)), 1);
});
