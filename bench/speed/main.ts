import { runPart } from "../harness/part.ts";
import { browser } from "./browser.ts";
import { embeddings, shortcuts, threads, worlds } from "./native.ts";

await runPart({ embeddings, browser, worlds, threads, shortcuts });
