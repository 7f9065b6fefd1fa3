/** Twice what any reader of pictures here needs. */
const SIDE = 1024;

const isSvg = ({ type, name }: File) => type === "image/svg+xml" || /\.svg$/i.test(name);

/** An SVG as a PNG, and any other file as it is. Only a page can draw SVG: a worker cannot. */
export async function withoutSvg(file: File): Promise<File> {
  if (!isSvg(file)) return file;
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([file], { type: "image/svg+xml" }));
  try {
    await image.decode();
    // One with neither a size nor a view box has no shape of its own.
    const [wide, tall] = [image.naturalWidth || SIDE, image.naturalHeight || SIDE];
    const scale = SIDE / Math.max(wide, tall);
    const canvas = new OffscreenCanvas(Math.ceil(wide * scale), Math.ceil(tall * scale));
    canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
    return new File([await canvas.convertToBlob()], file.name, { type: "image/png" });
  } catch {
    throw new Error("it is not an SVG that this browser can draw");
  } finally {
    URL.revokeObjectURL(image.src);
  }
}
