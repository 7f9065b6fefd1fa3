// What the neuron did with the latest batch. The page knows the true world, and so its mistakes.
import { count, inWords } from "../ui/format";
import type { Batch, History } from "./history";

const mistaken = "The neuron is mistaken:";

type Pages = Pick<History["pages"][number], "world">[];

/** The first page that opened for the batch's world, if that is not the batch's own page. */
function earlierPage(pages: Pages, { world, page }: Batch): number | undefined {
  const first = pages.findIndex((each) => each.world === world);
  return first >= 0 && first !== page ? first : undefined;
}

export function tellBatch(batch: Batch, pages: Pages): string {
  const [page, world] = [`page ${batch.page + 1}`, `world ${batch.world + 1}`];
  if (batch.event === "unfamiliar") return `Unfamiliar: the neuron keeps it off ${page}.`;
  const owner = pages[batch.page]?.world ?? batch.world;
  if (owner !== batch.world)
    return `${mistaken} it learns ${world} on world ${owner + 1}’s ${page}.`;
  const earlier = earlierPage(pages, batch);
  if (batch.event === "forked" && earlier !== undefined) {
    return `${mistaken} it forked ${page}, but ${world} has page ${earlier + 1}.`;
  }
  return {
    learned: `World ${batch.world + 1}: the neuron learns on ${page}.`,
    forked: `A new world: the neuron forked ${page}.`,
    returned: `A known world: the neuron is back on ${page}.`,
  }[batch.event];
}

/** A change of page lasts one short batch, so its sentence stays until the labels change again. */
export function tellSwap(batch: Batch, batches: Batch[], pages: Pages): string {
  const visit = batches.slice(batches.findLastIndex((each) => each.world !== batch.world) + 1);
  const turn = visit.findLast(({ event }) => event === "forked" || event === "returned");
  const page = `page ${batch.page + 1}`;
  if (!turn) return `The neuron answers from ${page}.`;
  if (pages[batch.page]?.world !== batch.world) return `${mistaken} ${page} has the other meaning.`;
  if (turn.event === "returned") return `A known meaning: ${page} speaks again.`;
  const earlier = earlierPage(pages, batch);
  if (earlier !== undefined)
    return `${mistaken} it opened ${page}, but page ${earlier + 1} has this meaning.`;
  return `A new meaning: ${page} speaks, the old one is silent.`;
}

/** Where the images went, so that the pages' counts add up to those shown. */
export function tellImages({ batches, pages }: History, batchSize: number): string {
  const sum = (counts: number[]) => counts.reduce((total, each) => total + each, 0);
  const shown = batches.length * batchSize;
  const places = {
    "on pages": sum(pages.map(({ examples }) => examples)),
    "held back for now": batches.at(-1)?.waiting ?? 0,
    "thrown away": sum(batches.map(({ discarded }) => discarded)),
  };
  if (places["on pages"] === shown) return `${count(shown)} images shown.`;
  const parts = Object.entries(places).flatMap(([where, images]) =>
    images > 0 ? `${count(images)} ${where}` : [],
  );
  // Only a neuron that follows copies a page.
  const copied = sum(Object.values(places)) - shown;
  const copies = copied > 0 ? ` A new page began as a copy, so ${count(copied)} count twice.` : "";
  return `${count(shown)} images shown: ${inWords(parts)}.${copies}`;
}
