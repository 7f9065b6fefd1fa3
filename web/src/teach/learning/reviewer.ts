import { computed, type ReadonlySignal, signal } from "@preact/signals";
import { transfer } from "comlink";
import { asyncComputed } from "../../bridge/async-computed";
import { Bridge } from "../../bridge/bridge";
import { causeOf } from "../../bridge/cause";
import { pause } from "../pause";
import type { Class, Id, Project } from "../project/project";
import type { ProjectStore } from "../project/storage";
import type { Classifier } from "./classifier";
import type { Review } from "./review";
import type { ReviewApi } from "./review.worker";

/** A review starts once the lessons have paused for this long, which is more than a slow frame. */
const PAUSE_MS = 1000;

/** Keeps a review of the classes that the classifier has learned. */
export class Reviewer {
  readonly review;
  readonly failure = signal<string>();
  readonly #bridge = new Bridge<ReviewApi>(
    new Worker(new URL("./review.worker.ts", import.meta.url), { type: "module" }),
  );

  constructor(
    project: ReadonlySignal<Project>,
    classifier: Classifier,
    projectStore: ProjectStore,
  ) {
    const { kind } = project.peek();
    const confirmed = computed(() => project.value.history.present.confirmed);
    const learned = computed(() =>
      classifier.lesson.value?.waiting ? undefined : classifier.lesson.value?.classes,
    );
    const run = async (classes: Class[], known: Set<Id>): Promise<Review | undefined> => {
      await pause(PAUSE_MS);
      if (learned.value !== classes) return this.review.value;
      const examples = classes.flatMap(({ id: owner, examples }) =>
        examples.map((id) => ({
          id,
          owner,
          burst: projectStore.examples.get(id)?.burst ?? id,
          confirmed: known.has(id),
        })),
      );
      this.failure.value = undefined;
      try {
        const rows = await classifier.call((api) => api.rows());
        return await this.#bridge.call((api) =>
          api.review(
            kind,
            classifier.embedder.value,
            examples,
            transfer(rows, [rows.numbers.buffer]),
          ),
        );
      } catch (error) {
        this.failure.value = causeOf(error);
        return undefined;
      }
    };
    this.review = asyncComputed(() => {
      const classes = learned.value;
      const known = new Set(confirmed.value);
      return classes && (() => run(classes, known));
    });
  }

  close() {
    this.#bridge.close();
  }
}
