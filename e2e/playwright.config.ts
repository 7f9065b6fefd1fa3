import { defineConfig } from "@playwright/test";
import { findBrowser } from "../tools/setup/find-browser.js";

const chromium = { launchOptions: { executablePath: findBrowser() } };
const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

// A test runs with a mouse and with touch, unless it is tagged @mouse or @touch.
export default defineConfig({
  outputDir: "../test-results",
  forbidOnly: true,
  fullyParallel: true,
  // One more than two cores, because a test spends part of its time waiting for frames.
  workers: 3,
  timeout: 240_000,
  expect: { timeout: 60_000 },
  reporter: "list",
  use: {
    baseURL: process.env.ATLAS_SITE,
    // With this the race waits to be started, so that a test knows where it stands.
    reducedMotion: "reduce",
    serviceWorkers: "block",
  },
  projects: [
    { name: "mouse", grepInvert: /@touch/, use: chromium },
    { name: "touch", grepInvert: /@mouse/, use: { ...chromium, ...phone } },
  ],
  webServer: {
    command: "node_modules/.bin/vite preview web --base /some/sub-path/ --port 0",
    cwd: "..",
    env: { NO_COLOR: "1" },
    // The system chooses the port, and Playwright exports the named group as ATLAS_SITE.
    wait: { stdout: /(?<atlas_site>http:\/\/localhost\S+)/ },
  },
});
