// Whether the page answers as the command does.
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { download, type Files, openFiles, zip } from "../../e2e/teach/steps.ts";
import type { Table } from "./accuracy.ts";
import { firstOfEach, itemsOf, type Pictures, requests, shuffled } from "./data.ts";
import { bulkAnswers, idle, KEPT, ROOT, tableOf, type Visitor } from "./visitor.ts";

const cwd = join(KEPT, "agreement");
const atlas = (...words: string[]) =>
  String(execFileSync(join(ROOT, "build/native/atlas"), words, { cwd, stdio: "pipe" }));

function picturesIn(folder: string): Pictures {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" });
  const pictures = paths.filter((path) => /\.(jpg|png)$/.test(path)).sort();
  return Object.fromEntries(pictures.map((path) => [path, readFileSync(join(folder, path))]));
}

function write(folder: string, files: Files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, folder, path)), { recursive: true });
    writeFileSync(join(cwd, folder, path), contents);
  }
}

async function compare(
  visitor: Visitor,
  name: string,
  taught: Files,
  asked: Files,
): Promise<Table> {
  rmSync(cwd, { recursive: true, force: true });
  write("taught", taught);
  write("asked", asked);
  const ofText = "requests.csv" in taught;
  const ours = await visitor.visit(async (page) => {
    await openFiles(page, ofText ? taught : { "taught.zip": await zip(taught) });
    await idle(page);
    write(".", { "exported.atlas": await download(page, "Only the .atlas file") });
    return bulkAnswers(page, asked);
  });
  atlas("train", ofText ? "taught/requests.csv" : "taught", "--out", "trained.atlas");
  const files = Object.keys(asked).map((path) => `asked/${path}`);
  const against = (model: string) => {
    const theirs: { label: string; probability: number }[] = JSON.parse(
      atlas("predict", model, ...files, "--json"),
    );
    const gaps = ours.map((it, i) => Math.abs(it.probability - (theirs[i]?.probability ?? 0)));
    return {
      inputs: ours.length,
      "other labels": ours.filter(({ closest }, i) => closest !== theirs[i]?.label).length,
      "over 0.02 apart": gaps.filter((gap) => !(gap <= 0.02)).length,
      "most apart, thousandths": 1000 * Math.max(...gaps),
    };
  };
  return {
    [`${name}, the exported neuron`]: against("exported.atlas"),
    [`${name}, a neuron that the command trained`]: against("trained.atlas"),
  };
}

export async function ofAgreement(visitor: Visitor, data: string): Promise<Table> {
  const [train = [], test = []] = ["train", "test"].map((split) =>
    shuffled(requests(data, split, "banking77"), 0),
  );
  const groceries = picturesIn(join(data, "groceries/train"));
  const taught = firstOfEach(itemsOf(groceries), 3).map(({ key }) => [key, groceries[key]]);
  const asked = ["pictures", "groceries/test"]
    .flatMap((folder) => Object.entries(picturesIn(join(data, folder))))
    .slice(0, 200)
    .map(([path, file]) => [path.replaceAll("/", "-"), file]);
  const [sentences, questions] = [tableOf(firstOfEach(train, 3)), tableOf(test.slice(0, 500))];
  return {
    ...(await compare(visitor, "Sentences", sentences, questions)),
    ...(await compare(visitor, "Photos", Object.fromEntries(taught), Object.fromEntries(asked))),
  };
}
