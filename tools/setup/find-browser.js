// Finds the browsers that tests and scripts drive. Run alone with "chromium" or "firefox", it exits
// with 1 when that one is missing.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "@playwright/test";

const onPath = (...names) =>
  names.flatMap((name) =>
    (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
  );

/** @returns {string | undefined} `ATLAS_BROWSER`, else one on the PATH, else Playwright's own. */
export const findBrowser = () =>
  process.env.ATLAS_BROWSER ||
  [
    ...onPath("chromium-headless-shell", "chromium", "google-chrome"),
    chromium.executablePath(),
  ].find(existsSync);

/** @returns {string | undefined} `ATLAS_FIREFOX`, else one on the PATH, else Playwright's own. */
export const findFirefox = () =>
  process.env.ATLAS_FIREFOX ||
  [...onPath("firefox-esr", "firefox"), firefox.executablePath()].find(existsSync);

if (process.argv[1] === import.meta.filename) {
  process.exitCode = { chromium: findBrowser, firefox: findFirefox }[process.argv[2]]() ? 0 : 1;
}
