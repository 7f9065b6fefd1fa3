// Answers with the model that train.py has saved. It needs `npm install atlas-neuron vite`.
import { Neuron } from "atlas-neuron";

const file = await fetch(new URL("./iris.atlas", import.meta.url));
const neuron = await Neuron.load(new Uint8Array(await file.arrayBuffer()));
const form = document.querySelector("form");

function answer() {
  const [{ label, familiar }] = neuron.predict([Object.fromEntries(new FormData(form))]);
  form.querySelector("output").textContent = familiar ? label : "No iris that I know";
}

form.addEventListener("input", answer);
answer();
