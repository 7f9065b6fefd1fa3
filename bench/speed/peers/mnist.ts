// MNIST in the page's memory, so that no trial waits for data.
export const inputSize = 784;
export const classes = 10;

export interface Examples {
  images: Float32Array<ArrayBuffer>;
  labels: number[];
}

async function read(part: string): Promise<Examples> {
  const body = async (name: string, header: number) =>
    new Uint8Array(await (await fetch(`/${part}-${name}`)).arrayBuffer(), header);
  const images = new Float32Array(await body("images-idx3-ubyte", 16)).map((pixel) => pixel / 255);
  return { images, labels: [...(await body("labels-idx1-ubyte", 8))] };
}

export const mnist = Promise.all([read("train"), read("t10k")]).then(([training, test]) => ({
  training,
  test,
}));

export const range = ({ images, labels }: Examples, first: number, count: number): Examples => ({
  images: images.subarray(first * inputSize, (first + count) * inputSize),
  labels: labels.slice(first, first + count),
});

export const batches = (examples: Examples, size: number): Examples[] =>
  Array.from({ length: Math.ceil(examples.labels.length / size) }, (_, i) =>
    range(examples, i * size, size),
  );

export function gather(examples: Examples, rows: number[]): Examples {
  const images = new Float32Array(rows.length * inputSize);
  for (const [i, row] of rows.entries()) images.set(range(examples, row, 1).images, i * inputSize);
  return { images, labels: rows.map((row) => examples.labels[row] as number) };
}

/** The rows of a class's first examples. */
export const firstRows = ({ labels }: Examples, label: number, count: number) =>
  [...labels.keys()].filter((row) => labels[row] === label).slice(0, count);
