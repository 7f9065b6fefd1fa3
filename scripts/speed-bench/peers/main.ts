import { trialsWith } from "../page/trials.ts";
import { onnx } from "./onnx.ts";
import { network, tensorflow } from "./tensorflow.ts";

const trials = trialsWith({
  runtimes: { "TensorFlow.js": tensorflow, "ONNX Runtime Web": onnx },
  networks: {
    "TensorFlow.js, SGD": () => network("sgd"),
    "TensorFlow.js, Adam": () => network("adam"),
  },
});
Object.assign(globalThis, { trials });
