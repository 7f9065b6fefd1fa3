import { trialsWith } from "../page/trials.ts";
import { onnx } from "./onnx.ts";
import { network, tensorflow } from "./tensorflow.ts";

const trials = trialsWith({
  runtimes: { "TensorFlow.js": tensorflow, "ONNX Runtime Web": onnx },
  network,
});
Object.assign(globalThis, { trials });
