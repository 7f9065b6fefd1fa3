import { trialsWith } from "../page/trials.ts";
import { nearestNeighbours } from "./knn.ts";
import { onnx } from "./onnx.ts";
import { network, tensorflow } from "./tensorflow.ts";

const trials = trialsWith({
  runtimes: { "TensorFlow.js": tensorflow, "ONNX Runtime Web": onnx },
  network,
  nearestNeighbours,
});
Object.assign(globalThis, { trials });
