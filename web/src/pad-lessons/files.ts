// Files that come in and go out. All of it happens on this device.
import type { Reader } from "../reading/reader";
import { offerDownload } from "../ui/offer-download";
import { withoutSvg } from "../ui/svg";

/** Puts a picture on the pad. */
export async function readPicture(reader: Reader, file: File): Promise<boolean> {
  const what = `${file.name} could not be read as a picture.`;
  const picture = await reader.ask(async (neuron) => {
    const drawn = await withoutSvg(file);
    return { file: drawn, digit: await neuron.digitFromPicture(drawn) };
  }, what);
  if (!picture) return false;
  reader.problem.value = undefined;
  reader.drawing.replace([], picture);
  return true;
}

export async function openNeuron(reader: Reader, file: File): Promise<boolean> {
  const what = `${file.name} could not be opened.`;
  if (reader.ready.value) return reader.change((neuron) => neuron.open(file), what);
  reader.problem.value = { what, cause: "Wait until the neuron has loaded." };
  return false;
}

export async function downloadNeuron(reader: Reader) {
  const bytes = await reader.ask((neuron) => neuron.save(), "The neuron could not be saved.");
  if (bytes) offerDownload(bytes, "neuron.atlas");
}

function showPad() {
  const pads = [...document.querySelectorAll(".pad")];
  const distance = (pad: Element) => Math.abs(pad.getBoundingClientRect().top);
  pads.sort((a, b) => distance(a) - distance(b))[0]?.scrollIntoView({ block: "nearest" });
}

/** The list of lessons says what a file has replaced, and has the button to undo it. */
const showLessons = () => document.querySelector(".records")?.scrollIntoView({ block: "nearest" });

/** Takes a picture or an `.atlas` file that is dropped or pasted anywhere on the page. */
export function acceptFiles(reader: Reader) {
  async function take(event: Event, transfer: DataTransfer | null) {
    const file = transfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (/\.atlas(\.partial)?$/i.test(file.name)) {
      if (await openNeuron(reader, file)) showLessons();
    } else if (event.target instanceof Element && event.target.closest("[data-takes-no-digit]")) {
      const cause = "To teach photographs, follow the link at the end of this section.";
      reader.problem.value = { what: `${file.name} was not read as a digit.`, cause };
    } else if (await readPicture(reader, file)) showPad();
  }
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  addEventListener("paste", (event) => take(event, event.clipboardData));
}
