/** Shows the work's duration to the browser's profiler, and to the benchmark. */
export async function timed<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  const start = performance.now();
  const result = await work();
  performance.measure(name, { start });
  // Observers have it by now. A camera would otherwise fill the buffer without end.
  performance.clearMeasures(name);
  return result;
}
