import type { Files } from "../../e2e/teach/steps.ts";
import type { Guess, Peers } from "./contender.ts";
import {
  firstOfEach,
  type Item,
  itemsOf,
  objects,
  type Pictures,
  requests,
  shuffled,
  signs,
} from "./data.ts";
import { type Embedded, tableOf, type Visitor } from "./visitor.ts";

const DRAWS = 10;
const MODEL_DRAWS = 5;

export type Table = Record<string, Record<string, number>>;

interface Draw {
  taught: Item[];
  known: Item[];
  unknown: Item[];
}

const share = <T>(items: T[], holds: (item: T, i: number) => boolean) =>
  (100 * items.filter(holds).length) / items.length;
const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const meansOf = (rows: Record<string, number>[]) =>
  Object.fromEntries(
    Object.keys(rows[0] ?? {}).map((key) => [key, mean(rows.map((row) => row[key] as number))]),
  );

function pictureDraw(items: Item[], shots: number, seed: number): Draw {
  const taught = firstOfEach(shuffled(items, seed), shots);
  return { taught, known: items.filter((item) => !taught.includes(item)), unknown: [] };
}

async function pageScores(
  visitor: Visitor,
  { taught, known, unknown }: Draw,
  pack: (items: Item[]) => Files | Promise<Files>,
) {
  const answers = await visitor.label(await pack(taught), await pack([...known, ...unknown]));
  const of = ({ key }: Item) => answers.get(key) as { answer: string; closest: string };
  const refused = (item: Item) => of(item).answer === "none of these";
  return {
    right: share(known, (item) => of(item).closest === item.label),
    "known, turned away": share(known, refused),
    "right and not turned away": share(known, (item) => of(item).answer === item.label),
    ...(unknown.length > 0 && { "unknown, turned away": share(unknown, refused) }),
  };
}

/** A peer always names a class, so it is lent a limit that turns away as many known inputs as the page. */
function peerScores({ known, unknown }: Draw, guesses: Guess[], refusedPercent: number) {
  const confidences = guesses
    .slice(0, known.length)
    .map(({ confidence }) => confidence)
    .sort((a, b) => a - b);
  const limit = confidences[Math.round((known.length * refusedPercent) / 100)] as number;
  const refused = (i: number) => (guesses[i] as Guess).confidence < limit;
  const right = ({ label }: Item, i: number) => guesses[i]?.label === label;
  return {
    right: share(known, right),
    "known, turned away": share(known, (_, i) => refused(i)),
    "right and not turned away": share(known, (item, i) => right(item, i) && !refused(i)),
    ...(unknown.length > 0 && {
      "unknown, turned away": share(unknown, (_, i) => refused(known.length + i)),
    }),
  };
}

async function compare(
  visitor: Visitor,
  draws: Draw[],
  pack: (items: Item[]) => Files | Promise<Files>,
  rowOf: (item: Item) => Float32Array,
): Promise<Table> {
  // By a name that the type checker does not follow, since only the benchmark installs the peers.
  const { peers }: { peers: Peers } = await import(String("./peers/peers.ts"));
  const scores: Record<string, Record<string, number>[]> = {};
  const note = (name: string, row: Record<string, number>) => {
    scores[name] = [...(scores[name] ?? []), row];
  };
  for (const draw of draws) {
    const ours = await pageScores(visitor, draw, pack);
    note("The page", ours);
    const [rows, labels] = [draw.taught.map(rowOf), draw.taught.map(({ label }) => label)];
    const asked = [...draw.known, ...draw.unknown].map(rowOf);
    for (const [name, settings] of Object.entries(peers)) {
      for (const [setting, contend] of Object.entries(settings)) {
        note(
          `${name}, ${setting}`,
          peerScores(draw, await contend(rows, labels, asked), ours["known, turned away"]),
        );
      }
    }
  }
  return Object.fromEntries(Object.entries(scores).map(([name, rows]) => [name, meansOf(rows)]));
}

export async function onSigns(visitor: Visitor, data: string) {
  const pictures = signs(data);
  const embedded = await visitor.embed("signs", pictures);
  const draws = Array.from({ length: DRAWS }, (_, seed) =>
    pictureDraw(itemsOf(pictures), 20, seed),
  );
  return compare(
    visitor,
    draws,
    (items) => embedded.only(items),
    (item) => embedded.rowOf(item),
  );
}

export async function onIntents(visitor: Visitor, data: string) {
  const [train = [], test = [], unknown = []] = ["train", "test", "unknown-test"].map((split) =>
    requests(data, split),
  );
  const draws = Array.from({ length: DRAWS }, (_, seed): Draw => {
    const intents = shuffled([...new Set(train.map(({ label }) => label))], seed).slice(0, 10);
    const chosen = (items: Item[]) => items.filter(({ label }) => intents.includes(label));
    return { taught: firstOfEach(shuffled(chosen(train), seed), 10), known: chosen(test), unknown };
  });
  const all = new Set(draws.flatMap((draw) => Object.values(draw).flat()));
  return compare(visitor, draws, tableOf, await visitor.embedSentences([...all]));
}

export async function ofModels(visitor: Visitor, data: string, cifar: string): Promise<Table> {
  const table: Table = { "ResNet-18": {}, "DINOv2 small": {} };
  const sets: [string, Pictures, number][] = [
    ["signs", signs(data), 60],
    ["objects", await objects(cifar), 30],
  ];
  for (const [name, pictures, each] of sets) {
    const items = firstOfEach(shuffled(itemsOf(pictures), 0), each);
    const few = Object.fromEntries(items.map(({ key }) => [key, pictures[key] as Buffer]));
    const embedded: Embedded[] = [
      await visitor.embed(name, pictures),
      await visitor.embed(`${name}-dinov2`, few, "dinov2"),
    ];
    for (const [i, row] of Object.values(table).entries()) {
      for (const shots of [5, 20]) {
        const rights = [];
        for (let seed = 1; seed <= MODEL_DRAWS; seed++) {
          const pack = (part: Item[]) => (embedded[i] as Embedded).only(part);
          rights.push((await pageScores(visitor, pictureDraw(items, shots, seed), pack)).right);
        }
        row[`${name}, from ${shots}`] = mean(rights);
      }
    }
  }
  return table;
}
