// Usage: node tests/long/kills.js [KILLS]
// Kills `atlas train` at random moments while it replaces a neuron, and checks that the file is
// always the old neuron or the new one, and opens. Saving is brief, so there is a second round
// that kills within moments of the first write.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync, watch } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { command, idxPair, json, mnist, saved, trained } from "../support/files.js";

const kills = Number(process.argv[2] ?? 100);
const data = idxPair(mnist("train", 1000));
const first = trained(data, data, data, "--new-page");
const old = readFileSync(first);
const start = performance.now();
const fresh = readFileSync(trained(data, "--from", first));
const duration = performance.now() - start;

async function round(name, moment) {
  const left = { "the old neuron": 0, "the old neuron and a draft": 0, "the new neuron": 0 };
  for (let killed = 0; killed < kills; ) {
    const model = saved("model.atlas", old);
    const watcher = watch(dirname(model));
    const written = once(watcher, "change");
    const child = spawn(command, ["train", data, "--from", model, "--out", model]);
    moment(written).then(() => child.kill("SIGKILL"));
    const [status] = await once(child, "exit");
    watcher.close();
    assert.ok(!status, `atlas train failed with ${status}`);
    if (status === 0) continue;

    killed++;
    assert.ok(json("inspect", model).pages >= 3);
    const bytes = readFileSync(model);
    assert.ok(bytes.equals(old) || bytes.equals(fresh), "the file is neither neuron");
    const draft = readdirSync(dirname(model)).length > 1 ? " and a draft" : "";
    left[bytes.equals(old) ? `the old neuron${draft}` : "the new neuron"]++;
  }
  console.log(`${kills} kills ${name} left`, left);
}

await round("at any moment", () => sleep(Math.random() * duration));
await round("while saving", (written) => written.then(() => sleep(Math.random() * 5)));
