// Every sentence of this page that speaks of a live figure, computed from that figure.
import type { Angles, Report, Viewing } from "atlas-neuron/locks";
import { count, inWords, percent, percentTick, plural } from "../ui/format";

/** Not the core's count: that goes by cosines, which near 0° and 180° hardly tell angles apart. */
export const LOCKED_WITHIN_DEGREES = 3;

/** Of the run so far. `ended` says that no more will come. */
export function lockOutcome(run: Angles[], target: number, ended: boolean): string {
  const misses = run.map((angles) => Math.max(...angles.map((it) => Math.abs(it - target))));
  const now = run.length - 1;
  const since = misses.findLastIndex((miss) => miss > LOCKED_WITHIN_DEGREES) + 1;
  if (since <= now) {
    return since === 0 ? "Locked from the start." : `Locked after ${plural(since, "iteration")}.`;
  }
  if (!ended) return `Iteration ${Math.max(now, 0)}`;
  return `Not locked within ${now} iterations: ${Math.round(misses[now] ?? 0)}° to go.`;
}

/** `cover` is the side of a square, and what it hides is its area. */
export const hiddenShare = (cover: number) => percentTick(cover ** 2);

/** What a table of scores was measured on. */
export function conditions(pictures: number, step: number, viewing: Viewing): string {
  const { rotate = 0, cover = 0, noise = 0 } = viewing;
  const ordeals = [
    rotate > 0 ? [`turned by ${rotate}°`] : [],
    cover > 0 ? [`${hiddenShare(cover)} covered`] : [],
    noise > 0 ? [`with ${percent(noise)} noise`] : [],
  ].flat();
  const faces = `${plural(pictures, "unseen face")}, ${inWords(ordeals) || "as they are"}`;
  return `After ${count(step)} steps, on ${faces}.`;
}

/** In points of mean IoU. */
const CLEAR_LEAD = 5;
const SLIGHT_LEAD = 1;

const leadsOf = (ours: number[], theirs: number[]) =>
  ours.map((score, level) => 100 * (score - (theirs[level] ?? 0)));

function againstCopying(leads: number[]): string {
  const ahead = leads.flatMap((lead, level) => (lead > 0 ? [String(level + 1)] : []));
  if (leads.every((lead) => lead >= CLEAR_LEAD)) return "the machine clearly beats copying";
  if (ahead.length === leads.length) return "the machine beats copying, in places narrowly";
  if (ahead.length === 0) return "the machine beats copying on no level";
  const levels = `level${ahead.length > 1 ? "s" : ""} ${inWords(ahead)}`;
  return `the machine beats copying only on ${levels}`;
}

function ofAgreement(gains: number[]): string {
  if (gains.every((gain) => Math.abs(gain) < SLIGHT_LEAD)) return "changes next to nothing";
  const [best, worst] = [Math.max(...gains), -Math.min(...gains)];
  const effects = [
    best >= SLIGHT_LEAD ? [`adds up to ${best.toFixed(1)} points`] : [],
    worst >= SLIGHT_LEAD ? [`costs up to ${worst.toFixed(1)} points`] : [],
  ];
  return effects.flat().join(" and ");
}

export function verdict({ miou, controls }: Pick<Report, "miou" | "controls">): string {
  const copying = againstCopying(leadsOf(miou, controls.copy.miou));
  const agreement = ofAgreement(leadsOf(miou, controls.noAgreement.miou));
  return `By mean IoU, ${copying}. Agreement ${agreement}.`;
}
