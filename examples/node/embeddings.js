// Learns to tell languages apart, one language after the other, and never sees an old one again.
import { Neuron } from "atlas-neuron";

const inputSize = 512;

/** Hashed runs of letters. The embedding of any other model goes in the same way. */
function embed(text) {
  const row = new Float32Array(inputSize);
  const padded = ` ${text.toLowerCase()} `;
  for (let start = 0; start < padded.length; start++) {
    let hash = 0x811c9dc5;
    for (const letter of padded.slice(start, start + 3)) {
      hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
      row[(hash >>> 8) % inputSize] += hash < 0 ? -1 : 1;
    }
  }
  return row;
}

const lessons = {
  English: [
    "The weather is cold and the nights are long",
    "She walked to the station with her brother",
    "We would like something to eat this evening",
    "There is nothing that they cannot learn",
  ],
  German: [
    "Das Wetter ist kalt und die Nächte sind lang",
    "Sie ging mit ihrem Bruder zum Bahnhof",
    "Wir möchten heute Abend eine Kleinigkeit essen",
    "Es gibt nichts, was sie nicht lernen können",
  ],
  Spanish: [
    "El tiempo es frío y las noches son largas",
    "Ella caminó a la estación con su hermano",
    "Nos gustaría comer algo esta noche",
    "No hay nada que no puedan aprender",
  ],
};

const neuron = await Neuron.create({ inputSize, input: "embeddings" });
for (const [language, texts] of Object.entries(lessons)) {
  neuron.learn(texts.map(embed), Array(texts.length).fill(language));
}

const questions = [
  "The children are playing in the garden",
  "Die Kinder spielen nicht mehr im Garten",
  "Los niños están jugando con la pelota",
];
for (const [i, language] of neuron.classify(questions.map(embed)).entries()) {
  console.log(`${language}: ${questions[i]}`);
}
