import { test as onSite } from "./fixtures.ts";
import { Host } from "./host.ts";

/** A test with service workers, and with a host of its own that it may break. */
export const test = onSite.extend<{ host: Host }>({
  host: async ({ browserName: _ }, use) => {
    const host = new Host();
    await host.start();
    await use(host);
    host.stop();
  },
  baseURL: ({ host }, use) => use(host.url),
  serviceWorkers: "allow",
});
