/** One vector, as programs in many languages spell it. */
import { expect, test } from "vitest";
import { loadCore } from "../../web/lib/core/core.ts";
import { checkVectors, generateVectors } from "../../web/lib/vectors/index.ts";

const core = await loadCore();
const check = (text) => checkVectors(core, `#include "test.h"\n${text}`);
const cut = (hex, size) => hex.match(new RegExp(`.{${size}}`, "g"));
const bytes = (hex, write, glue = ", ") => cut(hex, 2).map(write).join(glue);
const bits = (hex) => BigInt(`0x1${hex}`).toString(2).slice(1);
const columns = (hex) => [0, 1, 2, 3].map((row) => cut(hex, 8).map((word) => cut(word, 2)[row]));

// FIPS 197, appendix B.
const AES = {
  key: "2b7e151628aed2a6abf7158809cf4f3c",
  pt: "3243f6a8885a308d313198a2e0370734",
  ct: "3925841d02dc09fbdc118597196a0b32",
};
const each = (write, vector = AES) =>
  Object.entries(vector)
    .map(([name, hex]) => write(hex, name))
    .join("\n");

test.each(
  Object.entries({
    "indices that count down": (hex, name) =>
      bytes(hex, (byte, i) => `${name}[${15 - i}] = 0x${byte};`, "\n"),
    "VHDL's indices": (hex, name) => bytes(hex, (byte, i) => `${name}(${i}) <= x"${byte}";`, "\n"),
    "a stream of bytes": (hex, name) => bytes(hex, (byte) => `#10 ${name} = 8'h${byte};`, "\n"),
    "slices of a register": (hex, name) =>
      cut(hex, 8)
        .map((word, i) => `${name}[${127 - 32 * i}:${96 - 32 * i}] = 32'h${word};`)
        .join("\n"),
    "a string for each byte": (hex, name) => `${name} = [${bytes(hex, (byte) => `'${byte}'`)}]`,
    "a call for each byte": (hex, name) => `${name} = [${bytes(hex, (byte) => `u8(0x${byte})`)}]`,
    "MATLAB's rows": (hex, name) => `${name} = [${bytes(hex, (byte) => Number(`0x${byte}`), " ")}]`,
    "Pascal's dollars": (hex, name) => `${name} = (${bytes(hex, (byte) => `$${byte}`)});`,
    "an assembler's suffixes": (hex, name) => `${name} db ${bytes(hex, (byte) => `0${byte}h`)}`,
    "Chisel's strings": (hex, name) => `dut.io.${name}.poke("h${hex}".U)`,
    "a string of bits": (hex, name) => `${name} = "${bits(hex)}"`,
    "a list of bits": (hex, name) => `${name} = [${[...bits(hex)].join(", ")}]`,
    "Rust's continued strings": (hex, name) =>
      `let ${name} = b"${cut(hex, 16)
        .map((half) => bytes(half, (byte) => `\\x${byte}`, ""))
        .join("\\\n    ")}";`,
    "pieces in single quotes, one of which starts with a B": (hex, name) =>
      `${name} = ('${hex.slice(0, 17)}'\n  '${hex.slice(17).toUpperCase()}\\n')`,
    "the standard's matrices": (hex, name) =>
      `${name} = {\n${columns(hex)
        .map((row) => `{${row.map((byte) => `0x${byte}`)}},`)
        .join("\n")}\n};`,
  }),
)("%s: the vector passes, and a spoilt one does not", (_, write) => {
  const { records, notUnderstood } = check(each(write));
  expect([records, notUnderstood]).toMatchObject([[{ status: "passed", cipher: "aes-128" }], []]);
  const spoilt = each(write, { ...AES, ct: AES.ct.replace("dc09", "dc08") });
  const report = check(`${each(write)}\nnext();\n${spoilt}`);
  expect(report.failed + report.notUnderstood.length).toBeGreaterThan(0);
});

test("a key may be the start of a longer one", () => {
  const text = `load("${AES.key}${AES.pt}");\nrun("${AES.pt}");\nwant("${AES.ct}");`;
  expect(check(text).records).toMatchObject([{ status: "passed", key: AES.key }]);
});

// Roh et al., Revised Version of Block Cipher CHAM, with the 16-bit words of each block in pairs.
test("a program's CHAM may have 88 rounds, and a rare order beside another vector", () => {
  const cham = {
    key: "010003020504070609080b0a0d0c0f0e",
    pt: "3322110077665544",
    ct: "12046579e5a9123f",
  };
  const write = (hex, name) => `${name} = 0x${hex};`;
  const { records } = check(`// AES\n${each(write)}\n// CHAM64\n${each(write, cham)}`);
  expect(records[1]).toMatchObject({ status: "passed", cipher: "cham-64-128-r88" });
});

// Beaulieu et al., The SIMON and SPECK Families of Lightweight Block Ciphers, Appendix C.
test("a sentence that ends in a colon names no result", () => {
  const vector = "Key: 1918_1110_0908_0100\nPlaintext: 6574_694C\nCiphertext: A868_42F2";
  const report = checkVectors(core, `The expected last line is:\nPASS\n\n${vector}`);
  expect([report.passed, report.failed]).toEqual([1, 0]);
});

test("a long table with no header has one order, and a wrong row fails", () => {
  const csv = generateVectors(core, { cipher: "gift-64", count: 200, seed: 1, format: "csv" });
  const rows = csv
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => row.split(","));
  const lines = rows.map(([, , k, p, c], i) => (i === 150 ? [c, k, p] : [p, k, c]).join(" "));
  const report = checkVectors(core, lines.join("\n"));
  expect(report).toMatchObject({ way: "by value", passed: 199, failed: 1 });
  expect(report.records[150].status).toBe("failed");
});
