export function offerDownload(bytes: BlobPart, name: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  // Safari reads the address only after it has asked the visitor.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
