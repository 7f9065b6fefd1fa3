// benchmarks/embeddings.cpp, which measures one neuron on CLINC150's embeddings.
import { join } from "node:path";
import { root } from "../harness/commands.ts";
import { type Figures, runNative, thisBuild } from "./part.ts";

/** Where `prepare embeddings` leaves them. */
export const embeddingsFolder = join(root, "build/speed/clinc150");

export const onEmbeddings = (input: string, classes: number, threads: number, ...job: string[]) =>
  runNative<Figures>(
    thisBuild,
    "benchmarks/embeddings",
    embeddingsFolder,
    "test",
    input,
    classes,
    threads,
    ...job,
  );
