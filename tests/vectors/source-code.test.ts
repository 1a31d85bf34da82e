import { createCipheriv } from "node:crypto";
import { expect, test } from "vitest";
import { loadCore } from "../../web/lib/core/core.ts";
import { checkVectors } from "../../web/lib/vectors/index.ts";
import { THREE } from "./layouts.ts";

const core = await loadCore();
function counts(text) {
  const { passed, failed, skipped, notUnderstood } = checkVectors(core, text);
  return [passed, failed, skipped, notUnderstood.length];
}
const rows = (write, vectors = THREE) => vectors.map(write).join("\n");
const list = (hex) => hex.replace(/../g, "0x$&, ");
const OTHER = "7d1e5a93c0b8f264";

function aes(key, text, iv = "") {
  const name = `aes-${4 * key.length}-${iv ? "cbc" : "ecb"}`;
  const cipher = createCipheriv(name, Buffer.from(key, "hex"), Buffer.from(iv, "hex"));
  return cipher.setAutoPadding(false).update(text, "hex", "hex");
}
const LONG = "8d2e60b1f4a7c935e01b76d48a3fc2590c7e14ab93d65f28b7410ec9a6d3f852";
const KEYS = [LONG.slice(32), LONG.slice(16), LONG];
const TEXTS = ["5b91e7a40dc36f82194ae0b7d25c83f6", "c40a7f1d98e2536bb0f47a29ce81d365"];
const SIZES = KEYS.map((k) => ({ k, p: TEXTS[0], c: aes(k, TEXTS[0]), bits: 4 * k.length }));

test.each(
  Object.entries({
    "statements without semicolons": (v) =>
      `${rows(({ k, p, c }) => `key = "${k}"\nplaintext = "${p}"\nciphertext = "${c}"\n`, v)}\nkey = load(k)\nplaintext = load(p)\nciphertext = seal(key, plaintext)`,
    "a declaration that looks like a header": (v) =>
      `struct {\n  uint8_t key[10], pt[8], ct[8];\n} tests[] = {\n${rows(({ k, p, c }) => `{{${list(k)}},\n{${list(p)}},\n{${list(c)}}},`, v)}\n};`,
    "flat arrays": (v) =>
      rows(
        ([name, part]) => `${name} = [\n${rows((each) => list(each[part]), [...v, THREE[0]])}\n]`,
        Object.entries({ tv_key: "k", tv_pt: "p", tv_ct: "c" }),
      ),
    "a key in three registers": (v) =>
      rows(({ k, p, c }) => `${k.replace(/.{1,8}/g, "poke(0x$&);\n")}check(0x${p}, 0x${c});`, v),
    "columns named after devices": (v) =>
      `key,pt,model,board\n${rows(({ k, p, c }, i) => [k, p, THREE[i].c, c], v)}`,
    "a line named after a device": (v) =>
      rows(({ k, p, c }, i) => `key = ${k}\npt = ${p}\nct = ${THREE[i].c}\ndut = ${c}\n`, v),
    "a second bare column of results": (v) =>
      rows(({ k, p, c }, i) => `${k} ${p} ${THREE[i].c} ${c}`, v),
    "a README with a rule and a second table": (v) =>
      `# Tag\n---\n\n| Key | Plaintext | Ciphertext |\n|---|---|---|\n${rows(({ k, p, c }) => `| ${k} | ${p} | ${c} |`, v)}\n\n| Port | Use | Note |\n|---|---|---|\n| clk | input | rising |`,
  }),
)("%s: right vectors pass, and a wrong one fails alone", (name, write) => {
  const total = name === "flat arrays" ? 4 : 3;
  expect(counts(write(THREE))).toEqual([total, 0, 0, 0]);
  for (const c of [OTHER, "0".repeat(16)])
    expect(counts(write(THREE.with(1, { ...THREE[1], c })))).toEqual([total - 1, 1, 0, 0]);
});

test.each(
  Object.entries({
    rows: (v) =>
      `// AES\n${rows(({ k, p, c }) => `{{${list(k)}}, {${list(p)}}, {${list(c)}}},`, v)}`,
    numbers: (v) => rows(({ k, p, c }) => `check(0x${k}, 0x${p}, 0x${c});`, v),
    "names with sizes": (v) =>
      `wire in = 128'h_${v[0].p};\n${rows(({ k, bits }) => `wire key${bits} = ${bits}'h_${k};`, v)}\n${rows(({ c, bits }) => `wire expected${bits} = 128'h_${c};`, v)}`,
  }),
)("AES's longer keys are skipped in %s, and hide no wrong vector", (_, write) => {
  const [passed, failed, skipped, unread] = counts(write(SIZES));
  expect([passed, failed, skipped > 1, unread]).toEqual([1, 0, true, 0]);
  const second = { ...SIZES[0], p: TEXTS[1], c: OTHER + OTHER };
  const [, wrong, , left] = counts(write([...SIZES, second]));
  expect(wrong + left).toBeGreaterThan(0);
});

test("the IV may stand in front of the ciphertext", () => {
  const [iv, pt] = TEXTS;
  const text = `key = [${list(KEYS[0])}]\niv = [${list(iv)}]\npt = [${list(pt)}]\nct = [${list(iv + aes(KEYS[0], pt, iv))}]`;
  expect(counts(text)).toEqual([1, 0, 0, 0]);
});

test("ACVP's questions without their answers are refused, and not searched", () => {
  const tests = TEXTS.map((pt, tcId) => ({ tcId, key: KEYS[0], pt }));
  const prompt = { algorithm: "ACVP-AES-ECB", testGroups: [{ tgId: 1, tests }] };
  expect(() => checkVectors(core, JSON.stringify(prompt))).toThrow(/internalProjection/);
});

test("a second result that is a digit short, or a digit off, is not passed over", () => {
  const [{ k, p, c }] = THREE;
  const file = (fpga) => JSON.stringify([{ key: k, pt: p, ct: c, fpga }]);
  expect(counts(file(c.slice(1)))).toEqual([1, 0, 0, 1]);
  expect(counts(file(c.replace(/./, c[0] === "1" ? "2" : "1")))).toEqual([0, 1, 0, 0]);
});

test("a vector that is commented out is judged like the others", () => {
  const call = ({ k, p, c }) => `check("${k}", "${p}", "${c}");`;
  const [first, second, third] = THREE;
  const text = `${rows(call, [first, second])}\n// ${call({ ...third, c: OTHER })}`;
  expect(counts(text)).toEqual([2, 1, 0, 0]);
});

test("a program's imports do not settle its mode, and an IV may come before its key", () => {
  const [[key], [iv, pt]] = [KEYS, TEXTS];
  const entry = (head, ct) =>
    `{\n${head}  key = hex("${key}"),\n  pt = hex("${pt}"),\n  ct = hex("${ct.slice(0, 16)}"\n .."${ct.slice(16)}"),\n},\n`;
  const text = `require("mode.cbc");\nrequire("mode.ctr");\n${entry("", aes(key, pt))}${entry(`  iv = hex("${iv}"),\n`, aes(key, pt, iv))}`;
  expect(checkVectors(core, text).records.map(({ status, mode }) => [status, mode])).toEqual([
    ["passed", "ecb"],
    ["passed", "cbc"],
  ]);
});

test("a row whose result is zero fails, though its other values are zero too", () => {
  const zeros = { k: "0".repeat(20), p: "0".repeat(16), c: "0".repeat(16) };
  const text = rows(({ k, p, c }) => `check("${k}", "${p}", "${c}");`, [zeros, ...THREE]);
  expect(counts(text)).toEqual([3, 1, 0, 0]);
});

// Bogdanov et al., PRESENT, Appendix I. Each row can borrow its key and its plaintext from another.
const PAPER = ["5579c1387b228445", "e72c46c0f5945049", "a112ffc72f68417b", "3333dcd3213210d2"].map(
  (c, i) => ({ k: "0f"[i & 1].repeat(20), p: "0f"[i >> 1].repeat(16), c }),
);

test.each(
  Object.entries({
    calls: ({ k, p, c }) => `check("${k}", "${p}", "${c}");`,
    statements: ({ k, p, c }) => `key = 0x${k}\npt = 0x${p}\nassert enc(key, pt) == 0x${c}\n`,
    columns: ({ k, p, c }) => `${k} ${p} ${c}`,
  }),
)("in %s, a spoilt row of the paper's table is not mended by the other rows", (_, write) => {
  for (const [i, row] of PAPER.entries()) {
    const part = "kpck"[i];
    const flipped = (row[part][0] === "0" ? "f" : "0").repeat(row[part].length);
    for (const value of [flipped, row[part].replace(/.$/, "6")])
      expect(counts(rows(write, PAPER.with(i, { ...row, [part]: value })))).toEqual([3, 1, 0, 0]);
  }
});

// Beaulieu et al., The SIMON and SPECK Families of Lightweight Block Ciphers, Appendices B and C.
const NSA = [
  { k: "1918111009080100", p: "6574694c", c: "a86842f2" },
  { k: "1b1a1918131211100b0a090803020100", p: "656b696c20646e75", c: "44c8fc20b9dfa07a" },
  { k: "1b1a1918131211100b0a090803020100", p: "3b7265747475432d", c: "8c6fa548454e028b" },
];

test("a mistyped key is not mended by the next cipher's", () => {
  const spoilt = NSA.with(1, { ...NSA[1], k: NSA[1].k.replace("1a", "16") });
  const entry = ({ k, p, c }) => `{\n key: "${k}",\n pt: "${p}",\n ct: "${c}",\n},`;
  expect(counts(rows(entry, spoilt))).toEqual([2, 1, 0, 0]);
});

test("a wrong vector fails beside a right one of another size", () => {
  const call = ({ k, p, c }) => `check(0x${k}, 0x${p}, 0x${c});`;
  expect(counts(rows(call, [NSA[0], { ...NSA[2], c: OTHER }]))).toEqual([1, 1, 0, 0]);
});

test("Rijndael with AES's sizes is AES, and a byte may be replicated", () => {
  const [key, pt] = [KEYS[0], "01".repeat(16)];
  const ct = aes(key, pt);
  expect(counts(`Cipher = Rijndael\nkey = ${key}\npt = ${pt}\nct = ${ct}`)).toEqual([1, 0, 0, 0]);
  const text = `vectors = [ (pack [${list(key)}], replicate 16 1, pack [${list(ct)}]) ]`;
  expect(counts(text)).toEqual([1, 0, 0, 0]);
});

const [ONE, TWO] = THREE;
const named = ({ k, p, c }) => `key = 0x${k};\npt = 0x${p};\nct = 0x${c};\n`;

test.each(
  Object.entries({
    "a VHDL constant": (v) =>
      `constant cases : table := (\n${rows(({ k, p, c }) => `(x"${k}", x"${p}", x"${c}"),`, v)}\n);`,
    "a table after a key schedule": (v) =>
      `${named(THREE[2])}def f():\n  return round_key\n\nvectors = [\n${rows(({ k, p, c }) => `(0x${k}, 0x${p}, 0x${c}),`, v)}\n]`,
    "a block in a wider register": (v) =>
      rows(
        ({ k, p, c }) => `a <= x"${k}";\nb <= x"${"0".repeat(16)}" & x"${p}";\nc <= x"${c}";`,
        v,
      ),
    "arrays with counts in their remarks": (v) =>
      rows(
        ([name, part]) =>
          `${name} = [\n${rows((each, i) => `  # case ${i}\n  [${list(each[part])}],`, v)}\n];`,
        Object.entries({ key: "k", pt: "p", ct: "c" }),
      ),
  }),
)("%s: every vector is found, and a wrong one fails", (_, write) => {
  const [passed, ...rest] = counts(write([ONE, TWO]));
  expect([passed >= 2, ...rest]).toEqual([true, 0, 0, 0]);
  expect(counts(write([ONE, { ...TWO, c: OTHER }]))).toEqual([passed - 1, 1, 0, 0]);
});

test("lists with no telling names are paired by place, though their values repeat", () => {
  const lists = rows(
    (part, i) => `u64 list${"abc"[i]}[] = {${PAPER.map((row) => `0x${row[part]}`)}};`,
    ["p", "k", "c"],
  );
  expect(counts(lists)).toEqual([4, 0, 0, 0]);
});

test.each(
  Object.entries({
    "a toy's vector": "key = 0x2b7e1517;\npt = 0x6bc1bee3;\nct = 0xdbbdd0;",
    "two blocks after a difference":
      "pt = 0x40;\nct = {0x7d1e5a93, 0xc0b8f264, 0x5b91e7a4, 0x0dc36f82};",
    "signals that are cleared": `key <= (others => '0');\npt <= (others => '0');\nct <= x"5a93c";`,
  }),
)("%s is no failure", (_, text) => {
  expect(counts(`${named(ONE)}\n${text}`).slice(0, 2)).toEqual([1, 0]);
});

test("a mistyped copy of a value is listed, though a right copy is near", () => {
  const [{ k, p, c }] = NSA;
  const text = (copy) => `show(0x${p});\nload(0x${k});\nrun(0x${copy});\nassert out == 0x${c};`;
  expect(counts(text(p))).toEqual([1, 0, 0, 0]);
  expect(counts(text(p.replace(/.$/, "8")))).not.toEqual([1, 0, 0, 0]);
});

test("a row of CBC with an IV of zeros is not taken for ECB", () => {
  const iv = "0".repeat(32);
  const row = ([k, p]) => `['CBC', '${k}', '${iv}', '${p}', '${aes(k, p, iv)}'],`;
  const text = rows(row, [
    [iv, TEXTS[0]],
    [KEYS[0], iv],
    [TEXTS[1], iv],
  ]);
  const { records } = checkVectors(core, `cases = [\n${text}\n];`);
  expect(records.map(({ status, mode }) => `${status} ${mode}`)).toEqual(
    Array(3).fill("passed cbc"),
  );
});

test("a message may be text of any length", () => {
  const [[key], [iv], message] = [KEYS, TEXTS, "Meet me by the old mill"];
  const cipher = createCipheriv("aes-128-ctr", Buffer.from(key, "hex"), Buffer.from(iv, "hex"));
  const ct = cipher.update(message, "utf8", "hex");
  const text = (said) => `key = h("${key}");\niv = h("${iv}");\nmsg = "${said}";\nct = h("${ct}");`;
  expect(counts(text(message))).toEqual([1, 0, 0, 0]);
  expect(counts(text(message.replace("old", "new")))).toEqual([0, 1, 0, 0]);
});

test("a file that is called after another cipher is skipped", () => {
  const report = checkVectors(core, named({ ...NSA[2], c: OTHER }), { name: "des.c" });
  expect([report.failed, report.skipped]).toEqual([0, 1]);
});

test("a wrong value is not skipped along with the next cipher's", () => {
  const ours = `// PRESENT\nrun(0x${ONE.k}, 0x${ONE.p}, 0x${ONE.c});\nrun(0x${TWO.k});\n`;
  const [, failed, , unread] = counts(
    `${ours}// Piccolo\nrun(0x${OTHER}, 0x${TEXTS[0].slice(16)});`,
  );
  expect(failed + unread).toBeGreaterThan(0);
});

test("a string of hex may run over several lines", () => {
  const [key, pt] = [KEYS[0], TEXTS.join("")];
  const wrapped = (hex) => `"${hex.slice(0, 32)}\n    ${hex.slice(32)}"`;
  const text = `case ~key:"${key}"\n  ~pt:${wrapped(pt)}\n  ~ct:${wrapped(aes(key, pt))};`;
  expect(checkVectors(core, `let x = f(1);\n${text}`).records).toMatchObject([{ plaintext: pt }]);
});

test("bytes in single quotes keep their last one", () => {
  const spaced = (hex) => `h('${hex.match(/../g).join(" ")}')`;
  const write = ({ k, p, c }) => `key = ${spaced(k)}\npt = ${spaced(p)}\nct = ${spaced(c)}\n`;
  expect(counts(rows(write, NSA))).toEqual([3, 0, 0, 0]);
});

test("minus one is all ones", () => {
  const short = (hex) => (hex[0] === "0" ? "0" : "-1");
  const write = ({ k, p, c }, i) =>
    `pt[${i}] = ${short(p)}; key[${i}] = ${short(k)}; tv[${i}] = 0x${c};`;
  expect(counts(rows(write, PAPER))).toEqual([4, 0, 0, 0]);
});

test("a test of the key's addition alone is no failure", () => {
  const [k, p] = [KEYS[0], TEXTS[0]];
  const sum = (BigInt(`0x${k}`) ^ BigInt(`0x${p}`)).toString(16);
  expect(
    counts(
      rows(named, [
        { k, p: TEXTS[1], c: aes(k, TEXTS[1]) },
        { k, p, c: sum },
      ]),
    ).slice(0, 2),
  ).toEqual([1, 0]);
});

test("a list of blocks is not cut into a small cipher's vectors", () => {
  expect(() => checkVectors(core, TEXTS.join("\n"))).toThrow(/no test vectors/);
});

test("CTR may start at a counter of zero", () => {
  const [key, pt] = [KEYS[0], TEXTS.join("")];
  const cipher = createCipheriv("aes-128-ctr", Buffer.from(key, "hex"), Buffer.alloc(16));
  const arrays = { mk: key, pt, ct_ecb: aes(key, pt), ct_ctr: cipher.update(pt, "hex", "hex") };
  const text = rows(([name, hex]) => `u8 ${name}[] = {${list(hex)}};`, Object.entries(arrays));
  expect(counts(`${text}\nu8 ctr[16] = {0};`)).toEqual([2, 0, 0, 0]);
});
