/**
 * Makes every edit of the programs in tests/diagnose/programs.ts, and counts those that are named
 * from one output: `npx tsx tests/bench/slips.ts [cipher ...]`. An explanation is false if it does
 * not also give the edited program's output for another key and block.
 */
import { explainRuns } from "../../web/lib/diagnose/index.ts";
import { DIRECTIONS } from "../../web/lib/engine/description.ts";
import { slipsOf } from "../diagnose/edits.ts";
import { runProgram, SOURCES } from "../diagnose/programs.ts";

for (const cipher of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES)) {
  const counts = { named: 0, unnamed: 0, false: 0 };
  for (const direction of DIRECTIONS) {
    for (const { kind, name, text } of slipsOf(cipher, direction)) {
      const runs = [1, 2].map((seed) => runProgram(cipher, text, direction, seed));
      const isNamed = explainRuns({ cipher, direction, runs: [runs[0]] }).length > 0;
      const holds = isNamed && explainRuns({ cipher, direction, runs }).length > 0;
      const outcome = holds ? "named" : isNamed ? "false" : "unnamed";
      counts[outcome]++;
      if (!holds) console.log(`  ${outcome}, ${direction}, ${kind}, ${name}`);
    }
  }
  console.log(cipher, counts);
}
