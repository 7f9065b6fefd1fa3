/** A failure that has changed nothing, so that trying again is safe. */
export class DownloadError extends Error {
  override name = "DownloadError";
}

/** Fetches a file and reads it with `parse`. Any failure names the file, in plain words. */
export async function download<Contents>(
  url: URL,
  parse: (response: Response) => Promise<Contents>,
): Promise<Contents> {
  const fail = (what: string): never => {
    throw new DownloadError(`${url.pathname.split("/").at(-1)} ${what}`);
  };
  const response = await fetch(url).catch(() => fail("could not be downloaded: no connection"));
  if (!response.ok) fail(`could not be downloaded (HTTP ${response.status})`);
  return parse(response).catch(() => fail("arrived damaged"));
}
