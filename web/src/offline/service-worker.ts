// It does not skip waiting: a new version takes over, and drops the old one's files, only once no
// page that needs them is open.
import { addRoute, matchPrecache, type PrecacheEntry, precache } from "workbox-precaching";
import { registerRoute } from "workbox-routing";
import { NetworkFirst, NetworkOnly } from "workbox-strategies";

declare const FILES_TO_KEEP: PrecacheEntry[];
/** The little that is needed of a service worker's scope, whose types clash with the DOM's. */
declare const self: EventTarget & {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
};

/** How long the network gets before a kept copy is used. */
const PATIENCE_SECONDS = 3;

/** The server's latest, or what `kept` finds if the server is away, slow, broken or has moved on. */
function networkFirst(kept: (request: Request) => Promise<Response | undefined>) {
  return new NetworkFirst({
    networkTimeoutSeconds: PATIENCE_SECONDS,
    plugins: [
      {
        // The HTTP cache may still hold the version before a deploy.
        requestWillFetch: async ({ request }) => new Request(request, { cache: "no-cache" }),
        fetchDidSucceed: async ({ request, response }) =>
          (response.status >= 400 && (await kept(request))) || response,
        cachedResponseWillBeUsed: ({ request }) => kept(request),
      },
    ],
  });
}

const { scope } = self.registration;
const isFirstPage = ({ origin, pathname }: URL) =>
  [scope, `${scope}index.html`].includes(origin + pathname);

precache(FILES_TO_KEEP);

// For `isOutdated`, a kept copy is no answer.
registerRoute(({ request }) => request.cache === "no-store", new NetworkOnly());
// The precached page is the one whose files are all here.
registerRoute(
  ({ url }) => isFirstPage(url),
  networkFirst(() => matchPrecache("index.html")),
);
addRoute();
// The shards, the other pages, and the files of a newer version that waits to take over. Network
// first, so that a damaged copy cannot stay for good.
const onDemand = networkFirst((request) => caches.match(request));
registerRoute(({ sameOrigin }) => sameOrigin, onDemand);

/** What earlier versions kept of the first page's code and models. This one has its own. */
async function dropOldAssets() {
  const cache = await caches.open(onDemand.cacheName);
  const old = (await cache.keys()).filter(({ url }) => url.startsWith(`${scope}assets/`));
  await Promise.all(old.map((request) => cache.delete(request)));
}

self.addEventListener("activate", () => {
  void self.clients.claim();
  void dropOldAssets();
});
