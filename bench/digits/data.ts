// The strokes that people drew, and how they are split.

import type { Between } from "../../tools/pretraining/random.ts";
import { readStrokes, type Written } from "../../tools/pretraining/strokes.ts";
import { data } from "../harness/part.ts";

export const pensFile = () => data("pendigits/train.jsonl.gz");
export const omniglot = () => readStrokes(data("omniglot/strokes.jsonl.gz"));

/** Constants were chosen on the rows before these. Of Omniglot they are Korean and Latin. */
export const unseenOf = (rows: Written[]) => rows.slice(1400);

export const alphabetOf = ({ label }: Written) => label.split("/")[0] ?? "";

export const classesOf = (rows: Written[]) => [...Map.groupBy(rows, (row) => row.label).values()];

export const shuffled = <T>(items: T[], between: Between) =>
  items
    .map((item) => ({ item, key: between(0, 1) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);

export const shareOf = (flags: boolean[]) => flags.filter(Boolean).length / flags.length;
