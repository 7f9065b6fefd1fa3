import { runPart } from "../harness/part.ts";
import { alphabets } from "./alphabets.ts";
import { few } from "./few.ts";
import { reader } from "./reader.ts";
import { styles } from "./styles.ts";

await runPart({ reader, styles, alphabets, few });
