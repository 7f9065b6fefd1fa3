import { defineConfig } from "@playwright/test";
import { findBrowser } from "../scripts/setup/find-browser.js";

export default defineConfig({
  outputDir: "../test-results",
  forbidOnly: true,
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    baseURL: process.env.ATLAS_SITE,
    launchOptions: { executablePath: findBrowser() },
  },
  webServer: {
    command: "node_modules/.bin/vite preview web --base /some/sub-path/ --port 4273",
    cwd: "..",
    env: { NO_COLOR: "1" },
    // Vite moves on to a free port, and Playwright exports the named group as ATLAS_SITE.
    wait: { stdout: /(?<atlas_site>http:\/\/localhost\S+)/ },
  },
});
