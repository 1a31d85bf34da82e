import { createCipheriv } from "node:crypto";
import { describe, expect, test } from "vitest";
import { loadCore } from "../../web/lib/core/core.ts";
import { seededRandom } from "../../web/lib/random.ts";
import { checkVectors } from "../../web/lib/vectors/index.ts";
import { LAYOUTS, THREE } from "./layouts.ts";

const core = await loadCore();
const verdicts = (file) =>
  checkVectors(core, file).records.map(({ status, broken }) => (broken ? "broken" : status));
const withSecond = (change) => THREE.with(1, { ...THREE[1], ...change });

describe.each(Object.entries(LAYOUTS))("%s", (_, write) => {
  test("gives each vector once, with nothing left over", () => {
    const { records, warnings } = checkVectors(core, write(THREE));
    expect(records.map((r) => [r.status, r.cipher, r.key, r.plaintext, r.ciphertext])).toEqual(
      THREE.map(({ k, p, c }) => ["passed", "present-80", k, p, c]),
    );
    expect(warnings).toEqual([]);
  });

  test("fails a wrong ciphertext", () => {
    expect(verdicts(write(withSecond({ c: "1f2e3d4c5b6a7988" })))).toEqual([
      "passed",
      "failed",
      "passed",
    ]);
  });

  test("reports a letter that is not hex, and checks the rest", () => {
    expect(verdicts(write(withSecond({ c: "c9f44Odb71e5abc1" })))).toEqual([
      "passed",
      "broken",
      "passed",
    ]);
  });

  test("never passes or drops a vector that has lost a byte", () => {
    const [first, second, ...rest] = verdicts(write(withSecond({ p: "ea024714ad5c4d" })));
    expect([first, ...rest]).toEqual(["passed", "passed"]);
    expect(["failed", "broken"]).toContain(second);
  });

  test("reads the same however it was saved", () => {
    const text = write(THREE);
    const clean = checkVectors(core, text).records;
    const utf16 = Buffer.from(`\ufeff${text}`, "utf16le");
    const saved = [
      Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
      Buffer.from(text.replaceAll("\n", "\r")),
      Buffer.from(`${text}\n# vérifié\n`, "latin1"),
      text.trimEnd().replaceAll(" ", "\u00a0"),
      utf16,
      Buffer.from(utf16).swap16(),
    ];
    for (const file of saved) expect(checkVectors(core, file).records).toEqual(clean);
  });
});

describe("a document's list of blocks", () => {
  const [key, iv, message] = [16, 16, 48].map((size) =>
    Buffer.from(seededRandom(size).bytes(size)),
  );
  const documentOf = (mode, spoil = (hex) => hex) => {
    const sealed = createCipheriv(`aes-128-${mode}`, key, iv).update(message);
    const blocks = [0, 16, 32].map((at) => ({
      plaintext: message.toString("hex", at, at + 16),
      ciphertext: spoil(sealed.toString("hex", at, at + 16), at),
    }));
    return JSON.stringify({
      cipher: mode,
      key: key.toString("hex"),
      iv: iv.toString("hex"),
      blocks,
    });
  };

  test.each(["cbc", "ctr"])("is one message in %s, which Node's AES encrypted", (mode) => {
    expect(checkVectors(core, documentOf(mode))).toMatchObject({
      passed: 1,
      failed: 0,
      skipped: 0,
    });
    const spoilt = documentOf(mode, (hex, at) => (at === 16 ? "0".repeat(32) : hex));
    expect(checkVectors(core, spoilt)).toMatchObject({ passed: 0, failed: 1 });
  });
});

test("a longer key of zeros ends the reach of the key before it", () => {
  const testsUnder = (size) => {
    const key = Buffer.alloc(size);
    const checks = [1, 2, 3].map((seed) => {
      const block = Buffer.from(seededRandom(size + seed).bytes(16));
      const sealed = createCipheriv(`aes-${8 * size}-ecb`, key, null).update(block);
      return `  got = box.run(unhex("${block.toString("hex")}"));\n  same(got, "${sealed.toString("hex")}");\n`;
    });
    return `function check() {\n  box.load(unhex("${key.toString("hex")}"));\n${checks.join("")}}\n`;
  };
  expect(checkVectors(core, testsUnder(16) + testsUnder(24))).toMatchObject({
    passed: 3,
    failed: 0,
  });
});
