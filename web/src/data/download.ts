/** A download is given up after this long without a byte. A slow one may take as long as it needs. */
export const MOST_SILENCE_MS = 10_000;

/** A failure that has changed nothing, so that trying again is safe. */
export class DownloadError extends Error {
  override name = "DownloadError";
}

const nameOf = (url: string) => url.split(/[?#]/)[0]?.split("/").at(-1);

/**
 * Makes a `fetch` that cannot hang. It, or its response's body, fails with a `DownloadError` that
 * names the file.
 */
export function withTimeout(plainFetch: typeof fetch, silenceMs = MOST_SILENCE_MS): typeof fetch {
  return async (source, options) => {
    const name = nameOf(source instanceof Request ? source.url : String(source));
    const stop = new AbortController();
    async function inTime<Value>(arrival: Promise<Value>) {
      const timer = setTimeout(() => stop.abort(), silenceMs);
      try {
        return await arrival;
      } catch {
        const why = stop.signal.aborted ? "the server does not answer" : "no connection";
        throw new DownloadError(`${name} could not be downloaded: ${why}`);
      } finally {
        clearTimeout(timer);
      }
    }

    const response = await inTime(plainFetch(source, { ...options, signal: stop.signal }));
    if (!response.ok || !response.body) return response;
    const chunks = response.body.getReader();
    const body = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const { done, value } = await inTime(chunks.read());
        if (done) controller.close();
        else controller.enqueue(value);
      },
    });
    return new Response(body, response);
  };
}

export const fetchInTime = withTimeout(fetch);

/** Browsers' own `arrayBuffer` would put "Failed to fetch" in place of the body's error. */
export async function bodyOf(response: Response, onBytes?: (count: number) => void) {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const write = (chunk: Uint8Array<ArrayBuffer>) => {
    chunks.push(chunk);
    onBytes?.(chunk.length);
  };
  await response.body?.pipeTo(new WritableStream({ write }));
  return new Blob(chunks);
}

/** Fetches a file and reads it with `parse`. Any failure names the file, in plain words. */
export async function download<Contents>(
  url: URL,
  parse: (response: Response) => Promise<Contents>,
  options?: RequestInit,
): Promise<Contents> {
  const fail = (what: string): never => {
    throw new DownloadError(`${nameOf(url.href)} ${what}`);
  };
  const response = await fetchInTime(url, options);
  if (!response.ok) fail(`could not be downloaded (HTTP ${response.status})`);
  return parse(new Response(await bodyOf(response))).catch(() => fail("arrived damaged"));
}
