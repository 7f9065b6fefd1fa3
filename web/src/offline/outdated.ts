import { download } from "../data/download";

/** Its name carries a hash of all the page's code and models. */
const scriptOf = (page: Document) => page.querySelector("script[src]")?.getAttribute("src");

/** Whether the site now serves a newer version of this page. False if it cannot be asked. */
export async function isOutdated(): Promise<boolean> {
  const read = (response: Response) => response.text();
  const html = await download(new URL(location.href), read, { cache: "no-store" }).catch(() => "");
  const latest = scriptOf(new DOMParser().parseFromString(html, "text/html"));
  return !!latest && latest !== scriptOf(document);
}
