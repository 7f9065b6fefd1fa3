/** A stretch of the stream that comes from one world. Worlds count from 0, as they first appear. */
export interface Visit {
  world: number;
  batches: number;
}

export type Plan = readonly Visit[];

export const lengthOf = (plan: Plan) => plan.reduce((sum, { batches }) => sum + batches, 0);

export const batchesOf = (plan: Plan, world: number) =>
  lengthOf(plan.filter((visit) => visit.world === world));

/** Each visit, with the number of batches before it. */
export function stretchesOf(plan: Plan): (Visit & { start: number })[] {
  let end = 0;
  return plan.map((visit) => {
    end += visit.batches;
    return { ...visit, start: end - visit.batches };
  });
}

/** The plan's first `length` batches. */
export const cut = (plan: Plan, length: number): Plan =>
  stretchesOf(plan)
    .filter(({ start }) => start < length)
    .map(({ world, batches, start }) => ({ world, batches: Math.min(batches, length - start) }));

export function extend(plan: Plan, visit: Visit): Plan {
  const last = plan.at(-1);
  if (last?.world !== visit.world) return [...plan, visit];
  return plan.with(-1, { ...last, batches: last.batches + visit.batches });
}

/** The world of the batch that follows `shown` others, if the plan goes that far. */
export const worldAfter = (plan: Plan, shown: number) =>
  stretchesOf(plan).find(({ start, batches }) => shown < start + batches)?.world;
