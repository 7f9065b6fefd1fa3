/** Shows the work's duration to the browser's profiler, and to the benchmark. */
export async function timed<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await work();
  performance.measure(name, { start });
  // Observers already have the entry. Without clearing, a camera would fill the buffer.
  performance.clearMeasures(name);
  return result;
}
