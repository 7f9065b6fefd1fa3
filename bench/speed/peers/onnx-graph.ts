// Writes an ONNX model, node by node.
import { onnx } from "onnx-proto";
import type { Layer } from "./weights.ts";

const { FLOAT, INT64 } = onnx.TensorProto.DataType;

/** A value in the graph is its name. */
export class Graph {
  readonly input = "input";
  readonly #nodes: onnx.INodeProto[] = [];
  readonly #constants: onnx.ITensorProto[] = [];

  node(opType: string, input: string[], integers: Record<string, number> = {}): string {
    const output = `value${this.#nodes.length}`;
    const type = onnx.AttributeProto.AttributeType.INT;
    const attribute = Object.entries(integers).map(([name, i]) => ({ name, type, i }));
    this.#nodes.push({ opType, input, output: [output], attribute });
    return output;
  }

  floats(values: ArrayLike<number>, dims: number[]): string {
    return this.#constant({
      dataType: FLOAT,
      dims,
      rawData: new Uint8Array(Float32Array.from(values).buffer),
    });
  }

  integers(...values: number[]): string {
    return this.#constant({ dataType: INT64, dims: [values.length], int64Data: values });
  }

  dense(x: string, { inputs, outputs, weights, bias }: Layer): string {
    const matrix = this.floats(weights, [inputs, outputs]);
    if (bias.every((value) => value === 0)) return this.node("MatMul", [x, matrix]);
    return this.node("Gemm", [x, matrix, this.floats(bias, [outputs])]);
  }

  /** The model from any number of rows of `width` floats to `output`. */
  encode(width: number, output: string): Uint8Array {
    const shape = { dim: [{ dimParam: "rows" }, { dimValue: width }] };
    const graph: onnx.IGraphProto = {
      name: "graph",
      node: this.#nodes,
      initializer: this.#constants,
      input: [{ name: this.input, type: { tensorType: { elemType: FLOAT, shape } } }],
      output: [{ name: output }],
    };
    return onnx.ModelProto.encode({ irVersion: 8, opsetImport: [{ version: 18 }], graph }).finish();
  }

  #constant(tensor: onnx.ITensorProto): string {
    const name = `constant${this.#constants.length}`;
    this.#constants.push({ name, ...tensor });
    return name;
  }
}
