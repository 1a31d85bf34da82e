import { describe, expect, test } from "vitest";
import { CIPHERS } from "../../web/lib/ciphers/registry.ts";
import { referenceOf } from "../../web/lib/diagnose/implementation.ts";
import { diagnose } from "../../web/lib/diagnose/index.ts";
import { catalogueOf } from "../../web/lib/diagnose/mistakes/catalogue.ts";
import { applyAll } from "../../web/lib/diagnose/mistakes/mistake.ts";
import { runImplementation } from "../../web/lib/diagnose/run.ts";
import { Search } from "../../web/lib/diagnose/search.ts";
import { keyedCipher } from "../../web/lib/engine/run.ts";
import { checkOptions } from "../../web/lib/modes/options.ts";
import { seededRandom } from "../../web/lib/random.ts";
import { bytes, hex, KNOWN_ANSWERS, optionsOf } from "../known-answers.ts";
import { checkOutputSample, expectCause, isSlow, OUTPUT_SAMPLES } from "./samples.ts";
import { BUGS, runStudent } from "./students.ts";

const xor = (a, b) => a.map((byte, i) => byte ^ b[i]);
const cipherOf = (id) => CIPHERS.find((cipher) => cipher.id === id);

test("without a mistake, the model gives the known answers in every mode", () => {
  for (const vector of KNOWN_ANSWERS) {
    const job = checkOptions(optionsOf(vector));
    const run = (direction, data, sought) =>
      hex(runImplementation(referenceOf(job, direction, bytes(data)), bytes(sought)));
    expect(run("encrypt", vector.plaintext, vector.ciphertext)).toBe(vector.ciphertext);
    expect(run("decrypt", vector.ciphertext, vector.plaintext)).toBe(vector.plaintext);
  }
});

test.each(["present-80", "sparx-64-128", "cham-64-128"])(
  "%s: the search's shared parts give each pair its own output",
  (cipher) => {
    const random = seededRandom(2);
    const job = checkOptions({ cipher, key: random.bytes(cipherOf(cipher).keyBits / 8) });
    const reference = referenceOf(job, "encrypt", random.bytes(8));
    const some = catalogueOf(reference, "ecb").filter((_, i) => i % 13 === 0);
    const outputs = [];
    const pairs = new Search(reference).pairs(
      some,
      (model, runner) => outputs.push(`${runImplementation(model, undefined, runner)}`) > 0,
    );
    expect(pairs.length).toBeGreaterThan(500);
    expect(outputs).toEqual(pairs.map((pair) => `${runImplementation(applyAll(reference, pair))}`));
  },
);

describe("from the output alone", { timeout: 60_000 }, () => {
  const quick = OUTPUT_SAMPLES.filter((sample) => !isSlow(sample));
  test.each(quick)("$id: $detail", checkOutputSample);

  test("a student's single mistakes in decryption get their class and first round", async () => {
    for (const [i, [id, cause, bug]] of BUGS.entries()) {
      if (isSlow({ cause }) || i % 2 === 0) continue;
      const { options, observed, wrong } = runStudent(id, bug, true, seededRandom(i));
      const diagnosis = await diagnose({ ...options, observed });
      expectCause(diagnosis, cause);
      expect(diagnosis.firstWrong?.round).toBe(wrong?.round);
    }
  });

  test("CBC decryption that chains on the plaintext is a mistake of the mode", async () => {
    const [key, iv, input] = [16, 8, 24].map((size) => seededRandom(size).bytes(size));
    const { decrypt } = keyedCipher(cipherOf("gift-64"), key);
    let chain = iv;
    const observed = Buffer.concat(
      [0, 8, 16].map((at) => {
        chain = xor(decrypt(input.subarray(at, at + 8)), chain);
        return chain;
      }),
    );
    const options = {
      cipher: "gift-64",
      key,
      iv,
      mode: "cbc",
      direction: "decrypt",
      input,
      observed,
    };
    const diagnosis = await diagnose(options);
    expect(diagnosis.explanations[0].detail).toContain("chains on the plaintext");
    expect(diagnosis.firstWrong).toBeNull();
  });

  test("explanations that one input cannot tell apart come with one that can", async () => {
    const key = bytes("00112233445566778899");
    const { encrypt } = keyedCipher(cipherOf("present-80"), key);
    const [iv, input] = [bytes("0123456789abcdef"), seededRandom(1).bytes(16)];
    // Zeros as the IV leave CBC's first block as ECB's.
    const one = { cipher: "present-80", key, mode: "cbc", iv, input: input.subarray(0, 8) };
    const { explanations, tellApart } = await diagnose({ ...one, observed: encrypt(one.input) });
    expect(explanations.map(({ mistakes }) => mistakes[0].did)).toEqual([
      "The IV is ignored, and zeros are used.",
      "The mode is ECB.",
    ]);
    const probe = keyedCipher(cipherOf("present-80"), bytes(tellApart.key));
    const ecb = tellApart.input.replace(/.{16}/g, (block) => hex(probe.encrypt(bytes(block))));
    expect(tellApart.outputs.map((output) => output === ecb)).toEqual([false, true]);
  });

  test("an output too short to rule out chance explains nothing, even if a mistake fits", async () => {
    const [key, input] = [bytes("00112233445566778899"), bytes("0123456789abcdef")];
    const { encrypt } = keyedCipher(cipherOf("heys-16"), key.toReversed());
    const run = (data) => {
      const observed = bytes(hex(data).replace(/.{4}/g, (block) => hex(encrypt(bytes(block)))));
      return diagnose({ cipher: "heys-16", key, input: data, observed });
    };
    for (const data of [input.subarray(0, 2), bytes("0123012301230123")]) {
      expect(await run(data)).toMatchObject({ verdict: "unexplained", explanations: [] });
    }
    expectCause(await run(input), "byte-order");
  });

  test("two mistakes are found together, with progress on the way", async () => {
    const [key, input] = [10, 8].map((size) => seededRandom(size).bytes(size));
    const { encrypt } = keyedCipher({ ...cipherOf("heys-16"), closing: [] }, key.toReversed());
    const observed = bytes(hex(input).replace(/.{4}/g, (block) => hex(encrypt(bytes(block)))));
    const fractions = [];
    const onProgress = (fraction) => fractions.push(fraction);
    const diagnosis = await diagnose({ cipher: "heys-16", key, input, observed, onProgress });
    expectCause(diagnosis, ["byte-order", "round-count"]);
    expect(fractions.at(-1)).toBeGreaterThan(0.9);
  });

  test("RECTANGLE's catalogue comes from its steps too", async () => {
    const cipher = cipherOf("rectangle-128");
    const [key, input] = [16, 8].map((size) => seededRandom(size).bytes(size));
    const round = cipher.round.map((step) =>
      step.kind === "sbox" ? { ...step, table: step.table.with(4, 0) } : step,
    );
    const observed = keyedCipher({ ...cipher, round }, key).encrypt(input);
    const { explanations } = await diagnose({ cipher: cipher.id, key, input, observed });
    expect(explanations[0].mistakes[0].did).toBe("S[4] is typed as 0, on the state alone.");
  });

  test("a right answer on the paper's zero vector comes with a warning", async () => {
    const zeros = { cipher: "present-80", key: new Uint8Array(10), input: new Uint8Array(8) };
    const diagnosis = await diagnose({ ...zeros, observed: bytes("5579c1387b228445") });
    expect(diagnosis.verdict).toBe("correct");
    expect(diagnosis.notes[0]).toContain("would hide a mistake");
  });

  test("bad arguments are named", async () => {
    const options = { cipher: "present-80", key: new Uint8Array(10), input: new Uint8Array(8) };
    await expect(diagnose(options)).rejects.toThrow(/^observed:/);
    await expect(diagnose({ ...options, log: 5 })).rejects.toThrow(/^log:/);
    await expect(diagnose({ ...options, input: new Uint8Array(8000), log: "" })).rejects.toThrow(
      /^input:/,
    );
  });
});
