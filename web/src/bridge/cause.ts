// The core's words for it, then those of Chromium, Firefox and Safari.
const NO_MEMORY = /out of memory|allocation failed|could not allocate/i;
const NO_MODULE = /^the WebAssembly module could not be loaded/;
// Chromium's, Firefox's and Safari's, when a download breaks off halfway.
const BROKEN_OFF = /^(failed to fetch|networkerror|error in (input|body) stream|load failed)/i;

/** An error as a sentence for the visitor. */
export function causeOf(error: unknown): string {
  const text = error instanceof Error ? error.message || error.name : String(error);
  // Only the first line is shown: any others are meant for programmers.
  const [message = ""] = text.split("\n");
  if (NO_MEMORY.test(message)) return "This device has run out of memory.";
  if (NO_MODULE.test(message)) return "Its code could not be downloaded, or arrived damaged.";
  if (BROKEN_OFF.test(message)) return "The download broke off.";
  // A file's name keeps its case.
  const sentence = message.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return sentence.endsWith(".") ? sentence : `${sentence}.`;
}
