/** Mistakes in the mode of operation. */
import { bigIntToBytes, bytesToBigInt, range } from "../../bits.ts";
import { MODES, type ModeId, modesOf } from "../../modes/catalogue.ts";
import {
  type Implementation,
  type ModeRule,
  modeRule,
  takesWholeBlocks,
} from "../implementation.ts";
import { type About, type Change, together } from "./mistake.ts";

const changeMode =
  (rule: Partial<ModeRule>): Change<Implementation> =>
  (model) => ({ ...model, mode: { ...model.mode, ...rule } });

type Counter = NonNullable<ModeRule["counter"]>;

/** Counts in the `bits` bits from bit `at` alone, starting from the IV's value there or from 0. */
function field(at: number, bits: number, { littleEndian = false, fromZero = false } = {}): Counter {
  const turn = (value: bigint): bigint =>
    littleEndian ? bytesToBigInt(bigIntToBytes(value, bits / 8).reverse()) : value;
  return (iv, count) => {
    const old = BigInt.asUintN(bits, iv >> BigInt(at));
    const counted = turn(BigInt.asUintN(bits, (fromZero ? 0n : turn(old)) + count));
    return iv ^ ((old ^ counted) << BigInt(at));
  };
}

function counterMistakes(about: About<Implementation>, n: number): void {
  const right = `The whole block is one big-endian counter of ${n} bits, which starts as the IV.`;
  const add = (did: string, counter: Counter, rarity = 1): void =>
    about("counter", ["counter", "mode"], right)(did, changeMode({ counter }), rarity);
  const littleEndian = true;
  add("The counter is never incremented.", (iv) => iv, 0);
  add("The counter is little-endian: its first byte counts.", field(0, n, { littleEndian }), 0);
  add("The counter counts from zero, without the IV.", (_iv, count) => count);
  add("The counter counts from one, without the IV.", (_iv, count) => count + 1n);
  add("The block number is XORed into the IV.", (iv, count) => iv ^ count);
  add("The counter counts down.", (iv, count) => iv - count, 2);
  for (const by of new Set([2, n / 8])) {
    add(`The counter goes up by ${by} for each block.`, (iv, count) => iv + BigInt(by) * count, 2);
  }
  for (const bits of [8, 16, 32, 64, 24, 48, 4].filter((width) => width < n)) {
    const rarity = Math.log2(bits) % 1 === 0 && bits > 4 ? 0 : 2;
    add(`Only the last ${bits} bits count: the carry out of them is lost.`, field(0, bits), rarity);
    if (rarity > 0) continue;
    for (const [end, at] of [["last", 0] as const, ["first", n - bits] as const]) {
      const where = `the ${end} ${bits} bits of the IV`;
      if (at > 0) add(`The counter sits in ${where}.`, field(at, bits));
      const fromZero = field(at, bits, { fromZero: true });
      add(`A count from zero replaces ${where}.`, fromZero);
      add(`A count from one replaces ${where}.`, (iv, count) => fromZero(iv, count + 1n), 2);
      if (bits === 8) continue;
      add(`The counter is little-endian, in ${where}.`, field(at, bits, { littleEndian }));
      const both = field(at, bits, { littleEndian, fromZero: true });
      add(`A little-endian count from zero replaces ${where}.`, both, 2);
    }
  }
  for (const byte of range(n / 8).slice(1)) {
    const did = `The counter is incremented at bit ${8 * byte}.`;
    add(did, (iv, count) => iv + (count << BigInt(8 * byte)), 2);
  }
  const early = about("counter", "first count", "The first block uses the IV as it is.");
  early("The counter is incremented before its first use.", changeMode({ firstCount: 1 }), 0);
  early("The counter is incremented twice before its first use.", changeMode({ firstCount: 2 }), 2);
}

function feedbackMistakes(about: About<Implementation>, own: Implementation, name: string): void {
  const [{ mode }, { blockBits }] = [own, own.cipher];
  const isCbc = mode.kind === "cbc";
  const right = `${name} chains on ${mode.feedback === "inner" ? "the keystream" : "the ciphertext"}.`;
  const chains = (feedback: ModeRule["feedback"], what: string): void => {
    const add = about("chaining", ["feedback", "kind"], right);
    if (feedback !== mode.feedback) add(`The mode chains on ${what}.`, changeMode({ feedback }));
  };
  chains("plaintext", "the plaintext");
  chains("ciphertext", "the ciphertext");
  chains("iv", "the IV, every time");
  chains("inner", isCbc ? "the XOR of the plaintext and the chain" : "the keystream");
  if (isCbc) {
    chains("zeros", "nothing after the first block");
    chains("both", "the XOR of plaintext and ciphertext, as PCBC does");
    const add = about("chaining", "mode", "CBC XORs the chain with the plaintext.");
    const did = "The chain is XORed on the ciphertext's side of the block cipher.";
    add(did, changeMode({ chainsOutside: true }));
    return;
  }
  const add = about("chaining", "mode", `In ${name} they have ${mode.segmentBits}.`);
  for (const segmentBits of [1, 2, 4, ...range(blockBits / 8).map((i) => 8 * (i + 1))]) {
    const rarity = Math.log2(segmentBits) % 1 === 0 ? 1 : 2;
    if (segmentBits !== mode.segmentBits)
      add(`The segments have ${segmentBits} bits.`, changeMode({ segmentBits }), rarity);
  }
  if (mode.segmentBits === blockBits) return;
  const end = about("chaining", "segment end", "It takes the leftmost bits.");
  const did = "Each segment takes the rightmost bits of the block cipher's output.";
  end(did, changeMode({ rightmost: true }), 0);
  if (mode.segmentBits >= 8) return;
  const order = about("chaining", "bit order", "Bits leave each byte top bit first.");
  order("Bits leave each byte low bit first.", changeMode({ lowBitFirst: true }));
}

export function modeMistakes(about: About<Implementation>, own: Implementation, id: ModeId): void {
  const [{ mode, padding }, { blockBits }, { name, tagBytes }] = [own, own.cipher, MODES[id]];
  const iv = new Uint8Array(own.iv.length);
  const start = about("chaining", ["iv", "iv text"], `${name} starts from the IV.`, 0);
  if (id !== "ecb") start("The IV is ignored, and zeros are used.", (model) => ({ ...model, iv }));
  if (tagBytes) return;

  const add = about("chaining", ["mode", "kind"], `It should be ${name}.`);
  const unpadded: typeof padding = { ...padding, scheme: "none" };
  for (const other of modesOf({ blockBits }).filter((each) => each !== id)) {
    const rule = modeRule(other, blockBits);
    const did = `The mode is ${MODES[other].name}${id === "ecb" ? ", with an IV of zeros" : ""}`;
    const bare = together(changeMode(rule), (model) => ({ ...model, padding: unpadded }));
    add(`${did}.`, changeMode(rule), 0);
    if (takesWholeBlocks(rule) !== takesWholeBlocks(mode) && padding.scheme !== "none")
      add(`${did}, without padding.`, bare);
  }
  const runs = takesWholeBlocks(mode) ? own.direction : "encrypt";
  const did = `The block cipher ${runs === "encrypt" ? "decrypts" : "encrypts"}.`;
  const right = `It should ${runs}${takesWholeBlocks(mode) ? "" : `, in both directions of ${name}`}.`;
  about("chaining", "direction", right)(did, changeMode({ backwards: true }));
  if (mode.kind === "counter") counterMistakes(about, blockBits);
  if (mode.kind === "cbc" || mode.kind === "feedback") feedbackMistakes(about, own, name);
}
