// Routes requests to intents, from five sentences each. The model is downloaded on the first run.
import { Neuron } from "atlas-neuron";

const neuron = await Neuron.create({ input: "text" });

const teach = (intent, sentences) => neuron.learn(sentences, Array(sentences.length).fill(intent));

async function ask(sentence) {
  const [{ label, familiar }] = await neuron.predict([sentence]);
  console.log(`${familiar ? label : "none"}: ${sentence}`);
}

await teach("weather", [
  "Will it rain tomorrow?",
  "How hot is it going to be today?",
  "What is the forecast for the weekend?",
  "Do I need an umbrella this afternoon?",
  "Is it cold outside?",
]);
await teach("alarm", [
  "Wake me up at seven",
  "Set an alarm for half past six",
  "I need an alarm tomorrow morning",
  "Cancel my alarm",
  "Change my wake-up time to eight",
]);
await teach("balance", [
  "How much money do I have?",
  "What is my account balance?",
  "Show me what is left in my savings",
  "Is there enough in my bank account for the rent?",
  "Check my current account",
]);

await ask("Is it going to snow tonight?");
await ask("Please wake me at five tomorrow");
await ask("How much is in my savings account?");
await ask("Play some blues music");

// A new intent counts at once, and the old ones are not taught again.
await teach("music", [
  "Put on some jazz",
  "Play my running playlist",
  "I want to hear the new album",
  "Skip to the next song",
  "Start some relaxing piano music",
]);

await ask("Play some blues music");
await ask("Is it going to snow tonight?");
await ask("Octopuses have three hearts");
