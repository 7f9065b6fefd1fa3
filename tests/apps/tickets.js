// A user's program that learns sentences and pictures. tests/long/install runs it.
import { readFileSync } from "node:fs";
import { Neuron } from "atlas-neuron";

const lines = readFileSync("tickets.csv", "utf8").trim().split("\n").slice(1);
const column = (place) => lines.map((line) => line.split(",")[place]);
const desk = await Neuron.create({ input: "text" });
await desk.learn(column(0), column(1));

const { default: sharp } = await import("sharp");
const photo = (background) =>
  sharp({ create: { width: 64, height: 64, channels: 3, background } })
    .jpeg()
    .toBuffer();
const album = await Neuron.create({ input: "images" });
await album.learn([await photo("red"), await photo("blue")], ["red", "blue"]);

console.log(
  ...(await desk.classify(["where is my parcel"])),
  ...(await album.classify([await photo("#e01010")])),
);
