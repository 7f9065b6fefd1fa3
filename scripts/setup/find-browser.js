// Finds the Chromium that tests and scripts drive. Run alone, it exits with 1 when there is none.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";

/** @returns {string | undefined} `ATLAS_BROWSER`, else one on the PATH, else Playwright's own. */
export function findBrowser() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["chromium", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return process.env.ATLAS_BROWSER || [...onPath, chromium.executablePath()].find(existsSync);
}

if (process.argv[1] === import.meta.filename) process.exitCode = findBrowser() ? 0 : 1;
