// Trains and scores machines with the command, and remembers each report in results/locks/.
import { existsSync, mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Report } from "atlas-neuron/locks";
import { execute, root } from "../harness/commands.ts";
import { writeAtomically } from "../harness/files.ts";

export type FaceSet = "real" | "generated";

const SETS = {
  real: { example: 1, first: 20, count: 50, crop: ["--crop", "16,8,96,96"] },
  generated: { example: 0, first: 1, count: 100, crop: [] },
};

const words = (text: string) => text.split(" ").filter(Boolean);
const nameOf = (face: number) => String(face).padStart(3, "0");

export class Lab {
  readonly #atlas: string;
  readonly #real?: string;
  readonly #work = join(root, "build/locks");
  readonly #file = join(root, "results/locks/reports.json");
  readonly #known: Record<string, unknown>;

  constructor(atlas: string, real: string | undefined, fresh: boolean) {
    this.#atlas = atlas;
    this.#real = real && resolve(real);
    this.#known =
      fresh || !existsSync(this.#file) ? {} : JSON.parse(readFileSync(this.#file, "utf8"));
    rmSync(this.#work, { recursive: true, force: true });
  }

  toy<Result>(): Result {
    return this.#remembered("toy", () => this.#run("toy", "--json"));
  }

  /** `viewing` is options for eval. With `own`, it is scored on its training face. */
  report(set: FaceSet, training: string, viewing: string, seed: number, own = false): Report {
    const options = `${training} --seed ${seed}`.trim();
    return this.#remembered(`${set}; ${options}; ${own ? "own face" : viewing}`, () => {
      const { example, first, count, crop } = SETS[set];
      const home = this.#faces(set, example, 1);
      const model = join(this.#work, `${set} ${options}.atlas`);
      const files = [".png", "_seg.png"].map((ending) => join(home, nameOf(example) + ending));
      if (!existsSync(model))
        this.#run("train", ...files, ...crop, ...words(options), "--out", model);
      const folder = own ? home : this.#faces(set, first, count);
      return this.#run("eval", model, folder, ...crop, ...words(viewing), "--json");
    });
  }

  #run(...args: string[]) {
    return execute(this.#atlas, ["locks", ...args]);
  }

  #faces(set: FaceSet, first: number, count: number) {
    const folder = join(this.#work, `${set}-${first}`);
    if (existsSync(folder)) return folder;
    if (set === "generated") {
      this.#run("faces", "--first", `${first}`, "--count", `${count}`, "--out", folder);
      return folder;
    }
    if (!this.#real) throw new Error("give --faces FOLDER, as docs/locks.md describes it");
    mkdirSync(folder, { recursive: true });
    for (let face = first; face < first + count; face++) {
      for (const name of [`${nameOf(face)}.png`, `${nameOf(face)}_seg.png`])
        symlinkSync(join(this.#real, name), join(folder, name));
    }
    return folder;
  }

  #remembered<Result>(key: string, measure: () => string): Result {
    if (!(key in this.#known)) {
      console.error(key);
      this.#known[key] = JSON.parse(measure(), (_, value) =>
        typeof value === "number" ? Number(value.toPrecision(4)) : value,
      );
      const lines = Object.entries(this.#known).map((entry) =>
        entry.map((half) => JSON.stringify(half)).join(":"),
      );
      mkdirSync(join(this.#file, ".."), { recursive: true });
      writeAtomically(this.#file, `{\n${lines.join(",\n")}\n}\n`);
    }
    return this.#known[key] as Result;
  }
}
