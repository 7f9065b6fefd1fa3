// Whether the page answers as the command does.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import Papa from "papaparse";
import { bulkAnswers, download, type Files, openFiles, zip } from "../../e2e/teach/steps.ts";
import { execute, root } from "../harness/commands.ts";
import { ours, publish } from "../harness/part.ts";
import { filesIn, groceries, type Labelled, shuffled, spokenDigits, threeOfEach } from "./data.ts";
import { idle, visit } from "./visitor.ts";

const FOLDER = join(root, "build/bench/teach/agreement");
const TABLE = "requests.csv";

const at = (...parts: string[]) => join(FOLDER, ...parts);
const atlas = (...words: string[]) => execute(join(root, "build/native/atlas"), words);

function write(folder: string, files: Files) {
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(at(folder, path)), { recursive: true });
    writeFileSync(at(folder, path), contents);
  }
}

async function compare(noun: string, taught: Files, asked: Files) {
  rmSync(FOLDER, { recursive: true, force: true });
  write("taught", taught);
  write("asked", asked);
  const answers = await visit(async (page) => {
    await openFiles(page, TABLE in taught ? taught : { "taught.zip": await zip(taught) });
    await idle(page);
    write(".", { "exported.atlas": await download(page, "Only the .atlas file") });
    return bulkAnswers(page, asked);
  });
  atlas("train", at("taught", TABLE in taught ? TABLE : ""), "--out", at("trained.atlas"));
  const files = Object.keys(asked).map((path) => at("asked", path));
  function against(model: string, title: string) {
    const theirs: { label: string; probability: number }[] = JSON.parse(
      atlas("predict", at(model), ...files, "--json"),
    );
    const others = answers.filter((it, i) => it["closest class"] !== theirs[i]?.label);
    const gaps = answers.map((it, i) => Number(it.probability) - Number(theirs[i]?.probability));
    const widest = Math.max(...gaps.map(Math.abs));
    return [`${answers.length} ${noun}`, title, String(others.length), widest.toFixed(4)];
  }
  return [
    against("exported.atlas", "The page's export"),
    against("trained.atlas", "Trained on the same files"),
  ];
}

function requests(split: string) {
  const [[path, file]] = filesIn("text", `banking77-${split}.csv*`) as [Labelled[number]];
  const csv = String(path.endsWith(".gz") ? gunzipSync(file) : file);
  return shuffled(Papa.parse<string[]>(csv, { skipEmptyLines: true }).data.slice(1), 0);
}

const tableOf = (rows: string[][]) => ({ [TABLE]: Papa.unparse([["text", "label"], ...rows]) });
const loose = (files: Labelled) =>
  Object.fromEntries(files.map(([path, file]) => [path.replaceAll("/", "-"), file]));

export async function agreement() {
  const sentences = () =>
    compare(
      "sentences",
      tableOf(threeOfEach(requests("train"), ([, label]) => label)),
      tableOf(requests("test").slice(0, 500)),
    );
  const photos = () => {
    const all = [...filesIn("pictures", "**/*.{jpg,png}"), ...filesIn("groceries/test", "*/*.jpg")];
    return compare("photos", groceries(), loose(all.slice(0, 200)));
  };
  const sounds = () => {
    const everyday = shuffled(filesIn("sounds", "*/*"), 0).slice(0, 20);
    return compare(
      "sounds",
      spokenDigits(),
      loose([...filesIn("spoken", "*/*_[89].wav"), ...everyday]),
    );
  };
  const rows = [["Inputs", "The command's neuron", "Other labels", "Probabilities, most apart"]];
  for (const [kind, measure] of Object.entries({ sentences, photos, sounds })) {
    rows.push(...(await ours(kind, measure)));
  }
  publish("agreement", rows, "three examples a class");
}
