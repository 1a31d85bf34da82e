/** A long table with no header needs no search: its first rows show the order of its columns. */
import type { Core } from "../../core/core.ts";
import { readLines } from "../read/line-reader.ts";
import { delimiterOf, splitCells } from "../read/rows.ts";
import { ORDERS } from "./by-value/named.ts";
import { Finder } from "./finder.ts";
import type { Targets } from "./targets.ts";
import { vectorOf } from "./vector.ts";

const SAMPLE_LINES = 40;

/** The header under which the most of those rows pass, if that is over half of the lines. */
export function headerByValue(core: Core, targets: Targets, text: string): string | undefined {
  const sample = text.split("\n", SAMPLE_LINES);
  const delimiter = delimiterOf(sample[sample.length - 1]);
  const finder = new Finder(core, targets);
  const { length } = splitCells(sample[sample.length - 1], delimiter);
  let [best, most]: [string?, number?] = [];
  for (const order of ORDERS.filter((each) => each.length === length)) {
    const header = order.join(delimiter);
    const passing = readLines(sample.join("\n"), header).drafts.filter((draft) => {
      const vector = vectorOf(draft);
      return typeof vector !== "string" && finder.find(vector);
    });
    if (passing.length > (most ?? SAMPLE_LINES / 2)) [best, most] = [header, passing.length];
  }
  return best;
}
