// Reads a photo of a digit, in a worker.
import { NeuronWorker } from "atlas-neuron/worker";

const loading = NeuronWorker.forDigits();

async function pixelsOf(file) {
  const bitmap = await createImageBitmap(file); // Upright, by its EXIF orientation.
  const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  context.drawImage(bitmap, 0, 0);
  return context.getImageData(0, 0, bitmap.width, bitmap.height);
}

async function read(file) {
  const neuron = await loading;
  const [answer] = await neuron.predict(await neuron.digitFromImage(await pixelsOf(file)));
  return answer.label;
}

document.querySelector("input").addEventListener("change", async ({ target }) => {
  const text = await read(target.files[0]).catch((error) => error.message);
  document.querySelector("output").textContent = text;
});
