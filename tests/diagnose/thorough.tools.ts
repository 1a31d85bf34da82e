/** The cases that take seconds each: the search of pairs, and each bug in a log of some style. */
import { describe, expect, test, vi } from "vitest";
import { diagnose } from "../../web/lib/diagnose/index.ts";
import { LogSearch } from "../../web/lib/diagnose/log/judge/fit.ts";
import { seededRandom } from "../../web/lib/random.ts";
import { toHex } from "../../web/lib/text/hex.ts";
import { checkComposed } from "./composed.ts";
import { ROUND_PRINTERS, STEP_PRINTERS } from "./printers.ts";
import { checkOutputSample, expectCause, isSlow, OUTPUT_SAMPLES } from "./samples.ts";
import { checkSpoilt } from "./spoilt.ts";
import { BUGS, runStudent } from "./students.ts";

const PRINTERS = Object.entries({ ...STEP_PRINTERS, ...ROUND_PRINTERS });

describe("the search of pairs", { timeout: 120_000 }, () => {
  test.each(OUTPUT_SAMPLES.filter(isSlow))("$id: $detail", checkOutputSample);
});

describe("a student's log", { timeout: 120_000 }, () => {
  const cases = BUGS.map(([id, cause, bug], i) => {
    const decrypt = i % 2 === 0;
    const [style, print] = PRINTERS[(7 * i + (decrypt ? 9 : 0)) % PRINTERS.length];
    return { id, cause, bug, decrypt, style, print, seed: 2 * i + Number(decrypt) };
  });
  test.each(cases)(
    "$id, $cause, as $style, decrypting: $decrypt",
    async ({ id, cause, bug, decrypt, print, seed }) => {
      const { options, printed, wrong } = runStudent(id, bug, decrypt, seededRandom(seed));
      const diagnosis = await diagnose({ ...options, log: print(printed) });
      expectCause(diagnosis, cause, "located");
      expect(diagnosis.firstWrong?.round).toBe(wrong?.round);
    },
  );
});

describe("a right log is correct, and with one value spoilt it never is", {
  timeout: 120_000,
}, () => {
  test.each(Array.from({ length: 80 }, (_, i) => 100 + i))("seed %i", async (seed) => {
    const search = vi.spyOn(LogSearch.prototype, "oneAfterAnother").mockReturnValue([]);
    const pairs = vi.spyOn(LogSearch.prototype, "allPairs").mockReturnValue([]);
    try {
      await checkSpoilt(seed, expect);
      for (const each of [seed, seed + 100]) await checkComposed(each, expect);
    } finally {
      for (const spy of [search, pairs]) spy.mockRestore();
    }
  });
});

test("a cipher that gives back its input explains no log, though padding hides the copy", async () => {
  const random = seededRandom(3);
  const [key, input] = [16, 8].map((size) => random.bytes(size));
  const rows = Array.from({ length: 44 }, (_, i) => `${i + 1}: ${toHex(random.bytes(8))}`);
  const log = [`pt ${toHex(input)}`, ...rows].join("\n");
  expect((await diagnose({ cipher: "simon-64-128", key, input, log })).explanations).toEqual([]);
}, 120_000);
