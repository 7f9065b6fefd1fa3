// A row is one method, with its options, on one benchmark.

/** `true` is a flag without a value. */
export type Options = Record<string, string | number | true>;

export interface Row {
  /** Its name in the results, and for --only. */
  id: string;
  dataSet: string;
  /** For `atlas bench`, without the data and the seed. */
  arguments: string[];
}

/** What a row measures beyond the usual. It changes no accuracy, so one run serves all tables. */
function extras(benchmark: string, method: string, options: Options): Options {
  const neuron = method === "atlas" || method === "atlas-plus";
  if (options.worlds === 100) return { curve: 4000, trace: 0 };
  if (!neuron || benchmark.includes("cifar") || Object.keys(options).length > 0)
    return { trace: 0 };
  const figure8 = benchmark === "permuted-mnist" && method === "atlas";
  return { "check-shortcuts": 5000, trace: figure8 ? 24 : 0 };
}

const words = (options: Options, prefix: string) =>
  Object.entries(options).flatMap(([name, value]) =>
    value === true ? [prefix + name] : [prefix + name, String(value)],
  );

export function row(benchmark: string, method: string, options: Options = {}): Row {
  const all = { method, ...options, ...extras(benchmark, method, options) };
  return {
    id: `${benchmark}/${[method, ...words(options, "")].join("-")}`,
    dataSet: benchmark.slice(benchmark.indexOf("-") + 1),
    arguments: [benchmark, ...words(all, "--")],
  };
}
