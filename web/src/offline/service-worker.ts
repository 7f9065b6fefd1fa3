import { addRoute, matchPrecache, type PrecacheEntry, precache } from "workbox-precaching";
import { NavigationRoute, registerRoute } from "workbox-routing";
import { NetworkFirst } from "workbox-strategies";

declare const FILES_TO_KEEP: PrecacheEntry[];
/** The little that is needed of a service worker's scope, whose types clash with the DOM's. */
declare const self: EventTarget & {
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};

precache(FILES_TO_KEEP);

// The page itself comes from the network while there is one, so a new version shows at once.
registerRoute(
  new NavigationRoute(
    ({ request }) =>
      fetch(request).catch(async () => (await matchPrecache("index.html")) ?? Response.error()),
    { denylist: [/\/locks\/(index\.html)?(\?|$)/] },
  ),
);
addRoute();
// What loads on demand, and the second page. Network first, so that a damaged copy cannot stay for good.
registerRoute(({ sameOrigin }) => sameOrigin, new NetworkFirst());

void self.skipWaiting();
self.addEventListener("activate", () => void self.clients.claim());
