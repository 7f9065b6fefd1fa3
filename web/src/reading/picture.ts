import { digitFromImage } from "atlas-neuron";
import { decode } from "../ui/decode";

/** The largest canvas that iOS allows. Most phone photos fit as they are. */
const LONGEST_SIDE = 4096;

export const digitFromPicture = async (file: Blob) =>
  digitFromImage(await decode(file, LONGEST_SIDE));
