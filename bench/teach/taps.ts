// The page's own rounds, played in Node by someone who knows every class.
import { type ItemNeuron, Neuron } from "atlas-neuron";
import {
  GUESSES,
  RESERVE,
  ROUND,
  readingsOf,
  roundOf,
  teachForSurvey,
} from "../../web/src/teach/learning/survey.ts";
import { ours, percent, publish } from "../harness/part.ts";
import { banking, type Request, shuffled } from "./data.ts";

const REPORTED = [150, 240, 300, 390];
const GOAL = 0.8;
const SURVEYED = 2000;

async function withNeuron<Result>(lessons: Request[], use: (it: ItemNeuron) => Promise<Result>) {
  const neuron = await Neuron.create({ input: "text", embedder: "english", precision: 0.95 });
  await teachForSurvey(neuron, lessons);
  return use(neuron).finally(() => neuron.dispose());
}

async function play(pile: Request[], test: Request[]) {
  const accuracyAfter = (lessons: Request[]) =>
    withNeuron(lessons, (neuron) =>
      neuron.accuracy(
        test.map(({ row }) => row),
        test.map(({ label }) => label),
      ),
    );
  async function sureAfter(lessons: Request[]) {
    const asked = shuffled(without(lessons), 1).slice(0, SURVEYED);
    const readings = await withNeuron(lessons, (neuron) => readingsOf(neuron, asked));
    const sure = [...readings].filter(([, { sure }]) => sure);
    const right = sure.filter(([id, { label }]) => label === pile[id]?.label);
    return [percent(sure.length / SURVEYED), sure[0] ? percent(right.length / sure.length) : ""];
  }
  const without = (taken: Request[]) => pile.filter((it) => !taken.includes(it));

  const guesser = await Neuron.create({ input: "text", embedder: "english" });
  const [done, queue, rows]: [Request[], Request[], string[][]] = [[], [], []];
  let [named, reached] = [0, false];
  while (!reached || done.length < Math.max(...REPORTED)) {
    if (queue.length <= RESERVE) {
      const round = await withNeuron(done, (it) => roundOf(it, without([...done, ...queue])));
      queue.push(...round.map((id) => pile[id] as Request));
    }
    const item = queue.shift() as Request;
    const [answer] = done.length > 0 ? await guesser.predict(item.row) : [];
    named += Number(!answer?.ranking.slice(0, GUESSES).some(({ label }) => label === item.label));
    await guesser.learn(item.row, [item.label]);
    const labels = done.push(item);
    if (labels % ROUND !== 0 || labels < Math.min(...REPORTED)) continue;
    const accuracy = await accuracyAfter(done);
    const first = !reached && accuracy >= GOAL;
    reached ||= first;
    if (!first && !REPORTED.includes(labels)) continue;
    const atRandom = await accuracyAfter(shuffled(pile, 0).slice(0, labels));
    const figures = [percent(accuracy), percent(atRandom), ...(await sureAfter(done))];
    rows.push([String(labels), String(named), ...figures]);
  }
  return rows;
}

export async function taps() {
  const rows = await ours("rounds", () => play(banking("pile").requests, banking("test").requests));
  publish("taps", [
    ["Labels", "Of them, typed", "Right, %", "If labelled at random", "Sure, %", "Of those, right"],
    ...rows,
  ]);
}
