/** Makes vectors for testing one's own implementation. The same options always give the same ones. */

import { range } from "../bits.ts";
import { HASH_FUNCTIONS, SPONGE_CIPHERS } from "../ciphers/ascon/variants.ts";
import { CIPHERS, type Cipher, getCipher } from "../ciphers/registry.ts";
import { blockLayouts, keyLayouts, type Layout } from "../conventions/layouts.ts";
import type { Core } from "../core/core.ts";
import { lastRound, roundKeyBits } from "../engine/description.ts";
import { traceBlock } from "../engine/trace.ts";
import { InputError, oneOf, wholeNumber } from "../errors.ts";
import { MODES, type ModeId, modesOf } from "../modes/catalogue.ts";
import { type SeededRandom, seededRandom } from "../random.ts";
import { toHex, valueToHex } from "../text/hex.ts";
import { cipherInputs } from "./cipher-inputs.ts";
import { isSpongeId, spongeVectors } from "./generate-sponge.ts";
import { FORMATS, VECTOR_FORMATS } from "./write/formats.ts";
import { type GeneratedVector, inHex, type Member, type Part } from "./write/set.ts";

export const MAX_COUNT = 1_000_000;
export const MAX_SEED = 2 ** 32 - 1;

const AD_BYTES = [5, 0, 16, 37, 32];
/** Every length comes up within this many vectors. */
const CYCLE = 16;

/** All that vectors are made for, and that a file can be checked as. */
export const ALGORITHMS = [...CIPHERS, ...SPONGE_CIPHERS, ...HASH_FUNCTIONS];
const GENERATED_IDS = ALGORITHMS.map(({ id }) => id);

/** Ascon has none. */
export const modesFor = (id: string): readonly ModeId[] =>
  isSpongeId(id) ? [] : modesOf(getCipher(id));

export interface GenerateOptions {
  cipher: string;
  /** `ecb` if not given. Ascon takes none. */
  mode?: string;
  count: number;
  seed: number;
  /** One of VECTOR_FORMATS. */
  format: string;
  /** Adds the round keys, and the state after each round of the first block. */
  states?: boolean;
}

/** A value that every other layout changes, so that it shows any such slip. */
function asymmetric(random: SeededRandom, layouts: readonly Layout[]): Uint8Array {
  for (;;) {
    const value = random.bytes(layouts[0].bytes);
    const changes = ({ write }: Layout): boolean =>
      write(value).some((byte, i) => byte !== value[i]);
    // Among 64 or more random bits, symmetry is too rare to look for.
    const isAsymmetric = value.length >= 8 || layouts.slice(1).every(changes);
    // A spreadsheet leaves a value alone if it has a letter that no number has.
    if (isAsymmetric && /[a-df]/.test(toHex(value))) return value;
  }
}

/** ECB has one block. The other modes have three or more, and a short last piece where they allow it. */
function messageBytes(mode: ModeId, blockBytes: number, index: number): number {
  if (mode === "ecb") return blockBytes;
  return (
    3 * blockBytes + (MODES[mode].wholeBlocks ? (index % 2) * blockBytes : (3 * index) % blockBytes)
  );
}

function* vectorsOf(
  core: Core,
  cipher: Cipher,
  mode: ModeId,
  count: number,
  seed: number,
  states: boolean,
): Generator<GeneratedVector> {
  const random = seededRandom(seed);
  const blockBytes = cipher.blockBits / 8;
  const [keys, blocks] = [keyLayouts(cipher), blockLayouts(cipher)];
  for (let index = 0; index < count; index++) {
    const key = asymmetric(random, keys);
    const iv = MODES[mode].ivName ? asymmetric(random, blocks) : undefined;
    // Every fourth counter carries through its lower half, which shows one that is too narrow.
    if (iv && mode === "ctr" && index % 4 === 3) iv.fill(0xff, blockBytes / 2);
    const ad = MODES[mode].tagBytes ? random.bytes(AD_BYTES[index % AD_BYTES.length]) : undefined;
    const plaintext = random.bytes(messageBytes(mode, blockBytes, index));
    plaintext.set(asymmetric(random, blocks));
    const ciphertext = core.encrypt({ cipher: cipher.id, mode, key, iv, ad }, plaintext);
    const vector = inHex({ key, iv, ad, plaintext, ciphertext });
    if (states) {
      const [first] = cipherInputs({ cipher: cipher.id, mode, key, iv, ad }, "encrypt", plaintext);
      const { roundKeys, steps } = traceBlock(cipher, key, first.block);
      const after = new Map(steps.map(({ round, output }) => [round, output]));
      vector.roundKeys = roundKeys.map((roundKey) => valueToHex(roundKey, roundKeyBits(cipher)));
      vector.states = range(lastRound(cipher)).map((i) =>
        valueToHex(after.get(i + 1) ?? 0, cipher.blockBits),
      );
    }
    yield vector;
  }
}

/** The sizes to declare, from a set's first vectors. Only ECB's texts are all of one length. */
function membersOf(first: Iterable<GeneratedVector>, isEcb: boolean): Member[] {
  const sample = [...first];
  return (Object.keys(sample[0]) as Part[]).map((part) => ({
    part,
    bytes: Math.max(...sample.map((vector) => (vector[part] ?? "").length / 2)),
    varies: !isEcb && part !== "key" && part !== "iv",
  }));
}

/** The file, piece by piece, so that a long one need not be held. Bad options throw at once. */
export function generatePieces(core: Core, options: GenerateOptions): Iterable<string> {
  const id = oneOf("cipher", options.cipher, GENERATED_IDS);
  const count = wholeNumber("count", options.count, 1, MAX_COUNT);
  const seed = wholeNumber("seed", options.seed, 0, MAX_SEED);
  const format = oneOf("format", options.format, VECTOR_FORMATS);
  const states = Boolean(options.states);
  if (states && count > MAX_COUNT / 100) {
    throw new InputError("count", `with the states, the limit is ${MAX_COUNT / 100} vectors.`);
  }
  if (isSpongeId(id)) {
    if (options.mode !== undefined)
      throw new InputError("mode", `${id} takes no mode, got "${options.mode}".`);
    if (states)
      throw new InputError("states", `${id} has no round keys. The Modes page shows its states.`);
    const { name: title } = ALGORITHMS[GENERATED_IDS.indexOf(id)];
    const members = membersOf(spongeVectors(core, id, Math.min(count, CYCLE), seed), false);
    const [hasTag, vectors] = [members[0].part === "key", spongeVectors(core, id, count, seed)];
    return FORMATS[format].write({ id, title, hasTag, members, count, seed, vectors });
  }
  const cipher = getCipher(id);
  const mode = oneOf("mode", options.mode ?? "ecb", modesOf(cipher));
  const { name, tagBytes = 0 } = MODES[mode];
  const first = vectorsOf(core, cipher, mode, Math.min(count, CYCLE), seed, false);
  const members = membersOf(first, mode === "ecb");
  return FORMATS[format].write({
    ...{ id, mode, title: `${cipher.name} in ${name}`, hasTag: tagBytes > 0, members, count, seed },
    states: states
      ? { rounds: lastRound(cipher), keyBits: roundKeyBits(cipher), bits: cipher.blockBits }
      : undefined,
    vectors: vectorsOf(core, cipher, mode, count, seed, states),
  });
}

export function generateVectors(core: Core, options: GenerateOptions): string {
  return [...generatePieces(core, options)].join("");
}
