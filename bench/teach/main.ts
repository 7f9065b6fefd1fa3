import { runPart } from "../harness/part.ts";
import { agreement } from "./agreement.ts";
import { live } from "./live.ts";
import { pile } from "./pile.ts";
import { taps } from "./taps.ts";

await runPart({ agreement, taps, pile, live });
