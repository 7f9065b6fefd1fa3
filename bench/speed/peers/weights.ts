// One page as plain matrices, for the peers. Whatever is constant is folded in beforehand, so that
// they do as little as the arithmetic allows.
//
// The charts are a real neuron's. Its landmarks cannot be read through the API, so each class's
// first images stand in for them, which changes no dense product's time.
import type { Neuron } from "atlas-neuron";
import { classes, type Examples, firstRows, gather, inputSize, range } from "./mnist.ts";

/** The layer x · weights + bias. `weights` is row-major, with a row for each input. */
export interface Layer {
  inputs: number;
  outputs: number;
  weights: Float32Array;
  bias: Float32Array;
}

/**
 * `along` gives each class's chart coordinates z, and `means` gives 2 x·m − ‖m‖², so that
 * means + ‖z‖² is minus the unexplained distance, but for ‖x‖², which all classes share.
 */
interface Charts {
  directions: number;
  along: Layer;
  means: Layer;
}

/** score = best of landmarks(code) / ‖code‖ + chartWeight · (means + ‖z‖²) */
export interface PaperWeights extends Charts {
  preset: "paper";
  code: Layer;
  landmarks: Layer;
  chartWeight: number;
}

/** On rooted unit rows: score = means + best of landmarks[class](z), which is 2 z·l − ‖l‖². */
export interface PlusWeights extends Charts {
  preset: "plus";
  landmarks: Layer[];
}

export type Weights = PaperWeights | PlusWeights;

type Vector = Float32Array;
const codeSize = 256;
const digits = [...Array(classes).keys()];

const dot = (a: Vector, b: Vector) => a.reduce((sum, x, i) => sum + x * (b[i] as number), 0);
const scaled = (vector: Vector, factor: number) => vector.map((x) => x * factor);
const unit = (vector: Vector) => scaled(vector, 1 / Math.sqrt(dot(vector, vector)));

function layer(columns: Vector[], bias = columns.map(() => 0)): Layer {
  const [inputs, outputs] = [columns[0]?.length ?? 0, columns.length];
  const weights = new Float32Array(inputs * outputs);
  for (const [j, column] of columns.entries()) {
    for (const [i, value] of column.entries()) weights[i * outputs + j] = value;
  }
  return { inputs, outputs, weights, bias: Float32Array.from(bias) };
}

/** Its largest output belongs to the nearest point. */
const nearness = (points: Vector[]) =>
  layer(
    points.map((point) => scaled(point, 2)),
    points.map((point) => -dot(point, point)),
  );

/** Centring the columns centres the images. */
function projection(): Vector[] {
  return Array.from({ length: codeSize }, () => {
    const column = Float32Array.from({ length: inputSize }, Math.random);
    const mean = column.reduce((a, b) => a + b) / inputSize;
    return column.map((x) => x - mean);
  });
}

export function weightsOf(neuron: Neuron, training: Examples): Weights {
  const charts = digits.map((digit) => neuron.chart(0, digit));
  const shared: Charts = {
    directions: charts[0]?.directions.length ?? 0,
    along: layer(
      charts.flatMap((chart) => chart.directions),
      charts.flatMap((chart) => chart.directions.map((direction) => -dot(direction, chart.mean))),
    ),
    means: nearness(charts.map((chart) => chart.mean)),
  };
  const seeds = charts.map(({ landmarks }, digit) => {
    const chosen = gather(training, firstRows(training, digit, landmarks));
    return chosen.labels.map((_, row) => range(chosen, row, 1).images);
  });
  if (neuron.preset === "paper") {
    const columns = projection();
    const encode = (image: Vector) =>
      unit(Float32Array.from(columns, (column) => dot(column, image)));
    const landmarks = layer(seeds.flat().map(encode));
    const chartWeight = neuron.weights.chart / neuron.weights.landmark;
    return { preset: "paper", ...shared, code: layer(columns), landmarks, chartWeight };
  }
  const landmarks = charts.map(({ mean, directions }, digit) => {
    const place = (image: Vector) => {
      const offset = unit(image.map(Math.sqrt)).map((x, i) => x - (mean[i] as number));
      return Float32Array.from(directions, (direction) => dot(direction, offset));
    };
    return nearness((seeds[digit] ?? []).map(place));
  });
  return { preset: "plus", ...shared, landmarks };
}
