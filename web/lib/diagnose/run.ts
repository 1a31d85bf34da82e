/**
 * Runs an implementation. Unlike the reference modes, it has a parameter for each mistake, and
 * gives up at the first segment that differs from the output being sought.
 */
import { bigIntToBytes, bytesToBigInt, concatBytes, equalBytes } from "../bits.ts";
import type { Direction } from "../engine/description.ts";
import { limbCount, loadLimbs, storeLimbs } from "../engine/limbs.ts";
import { type BlockFunction, compileCipher } from "../engine/run.ts";
import { expandKey, type RoundKeys } from "../engine/schedule.ts";
import { InputError, VerificationError } from "../errors.ts";
import { cofbStream, toSlicedLayout } from "../modes/cofb.ts";
import { paddingFor, unpad } from "../modes/padding.ts";
import { runWhole, xorBytes } from "../modes/stream.ts";
import {
  type Feedback,
  type Implementation,
  innerDirection,
  takesWholeBlocks,
} from "./implementation.ts";

export interface BlockRunner {
  run(block: Uint8Array, direction: Direction): Uint8Array;
}

const registers = [1, 2, 3, 4].map((limbs) => new Int32Array(limbs));

/** A block cipher with its key. It remembers its first block and its latest, which variants share. */
export class KeyedVariant implements BlockRunner {
  readonly keys: RoundKeys;
  readonly #cipher: Implementation["cipher"];
  /** It does not depend on the key, so variants with the same rounds share it. */
  readonly compiled: Partial<Record<Direction, BlockFunction>>;
  readonly #known: { block: Uint8Array; direction: Direction; output: Uint8Array }[] = [];

  constructor(
    { cipher, key }: Implementation,
    keys = expandKey(cipher, key),
    compiled: KeyedVariant["compiled"] = { encrypt: undefined, decrypt: undefined },
  ) {
    this.compiled = compiled;
    this.#cipher = cipher;
    this.keys = keys;
  }

  run(block: Uint8Array, direction: Direction): Uint8Array {
    for (const known of this.#known) {
      const isSame = known.block === block || equalBytes(known.block, block);
      if (isSame && known.direction === direction) return known.output;
    }
    const state = registers[limbCount(this.#cipher.blockBits) - 1];
    const output = new Uint8Array(block.length);
    this.compiled[direction] ??= compileCipher(this.#cipher, direction);
    loadLimbs(state, block, 0, block.length);
    this.compiled[direction](state, this.keys);
    storeLimbs(state, output, 0, block.length);
    this.#known[Math.min(1, this.#known.length)] = { block, direction, output };
    return output;
  }
}

type Cipher = (block: Uint8Array) => Uint8Array;
/** Takes a block, or a short last piece. Gives undefined as soon as it differs from `wanted`. */
type NextBlock = (block: Uint8Array, wanted?: Uint8Array) => Uint8Array | undefined;

function carried(
  feedback: Feedback,
  values: Record<"plaintext" | "ciphertext" | "inner" | "iv", Uint8Array>,
): Uint8Array {
  if (feedback === "zeros") return new Uint8Array(values.iv.length);
  return feedback === "both" ? xorBytes(values.plaintext, values.ciphertext) : values[feedback];
}

function chained({ mode, iv, direction }: Implementation, cipher: Cipher): NextBlock {
  const encrypts = direction === "encrypt";
  const xorsFirst = encrypts !== Boolean(mode.chainsOutside);
  let chain = iv;
  return (block) => {
    const inner = xorsFirst ? xorBytes(block, chain) : cipher(block);
    const output = xorsFirst ? cipher(inner) : xorBytes(inner, chain);
    const [plaintext, ciphertext] = encrypts ? [block, output] : [output, block];
    chain = carried(mode.feedback, { plaintext, ciphertext, inner, iv });
    return output;
  };
}

function counting({ mode, iv }: Implementation, cipher: Cipher): NextBlock {
  let count = mode.firstCount ?? 0;
  return (block) => {
    if (count++ === 0 && !mode.counter) return xorBytes(block, cipher(iv));
    const [start, steps] = [bytesToBigInt(iv), BigInt(count - 1)];
    const counter = mode.counter?.(start, steps) ?? start + steps;
    return xorBytes(block, cipher(bigIntToBytes(counter, iv.length)));
  };
}

/** CFB and OFB, in pieces of a byte or of a segment, whichever is smaller. */
function fedBack({ mode, iv, direction }: Implementation, cipher: Cipher): NextBlock {
  const { segmentBits, feedback } = mode;
  const bits = Math.min(8, segmentBits);
  const mask = (1 << bits) - 1;
  const fed = feedback === "plaintext" ? "encrypt" : "decrypt";
  const register = iv.slice();
  let keystream = iv;
  let used = segmentBits;
  return (block, wanted) => {
    const output = new Uint8Array(block.length);
    for (let at = 0; at < 8 * block.length; at += bits) {
      if (used === segmentBits) {
        keystream = cipher(register.slice());
        used = 0;
      }
      const from = used + (mode.rightmost ? 8 * iv.length - segmentBits : 0);
      const inner = (keystream[from >> 3] >> (8 - bits - (from & 7))) & mask;
      const shift = mode.lowBitFirst ? at & 7 : 8 - bits - (at & 7);
      const input = (block[at >> 3] >> shift) & mask;
      if (wanted && ((wanted[at >> 3] >> shift) & mask) !== (input ^ inner)) return undefined;
      output[at >> 3] |= (input ^ inner) << shift;
      used += bits;
      let carry = feedback === "inner" ? inner : input ^ (direction === fed ? 0 : inner);
      for (let i = register.length - 1; i >= 0 && feedback !== "iv"; i--) {
        const shifted = (register[i] << bits) | carry;
        register[i] = shifted;
        carry = shifted >>> 8;
      }
    }
    return output;
  };
}

const NOTHING = new Uint8Array(0);

/** What is appended to the message, and how much of the whole then goes through the mode. */
function framing(model: Implementation): { tail: Uint8Array; length: number } {
  const { data, padding, iv } = model;
  let tail: Uint8Array = NOTHING;
  if (model.direction === "encrypt" && padding.scheme !== "none") {
    tail = paddingFor(padding.scheme, data.length, padding.blockBytes);
    if (data.length % padding.blockBytes === 0 && padding.onWholeBlocks !== undefined) {
      tail = padding.onWholeBlocks ? new Uint8Array(padding.blockBytes) : NOTHING;
    }
    if (padding.filler) tail.fill(padding.filler);
  }
  const length = data.length + tail.length;
  const over = takesWholeBlocks(model.mode) ? length % iv.length : 0;
  if (over === 0 || padding.rest === "copied") return { tail, length };
  return { tail, length: length - over + (padding.rest === "zeros" ? iv.length : 0) };
}

/** Undefined for bad padding, or a bad or missing tag. */
function unlessRefused(work: () => Uint8Array): Uint8Array | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof VerificationError || error instanceof InputError) return undefined;
    throw error;
  }
}

function runCofb(
  { iv, ad, data, direction }: Implementation,
  cipher: Cipher,
  sought?: Uint8Array,
): Uint8Array | undefined {
  const size = iv.length;
  const text = data.subarray(0, direction === "encrypt" ? size : Math.max(0, data.length - size));
  // The first keystream follows the nonce and the associated data, of at least one block.
  let untilKeystream = 1 + Math.max(1, Math.ceil(ad.length / size));
  let differs = false;
  const encrypt = ((block: Uint8Array): Uint8Array => {
    if (differs) return block;
    const result = cipher(block);
    if (--untilKeystream === 0 && sought) {
      const first = xorBytes(text.subarray(0, size), toSlicedLayout(result));
      differs = !equalBytes(first, sought.subarray(0, first.length));
    }
    return result;
  }) as (block: Uint8Array) => Uint8Array<ArrayBuffer>;
  const stream = cofbStream({ blockBytes: size, encrypt, decrypt: encrypt }, iv, ad, direction);
  const head = stream.update(data.subarray(0, 3 * size));
  if (differs) return undefined;
  const whole = unlessRefused(() => concatBytes(head, runWhole(stream, data.subarray(3 * size))));
  return differs ? undefined : whole;
}

let latest = { data: NOTHING as Uint8Array, block: NOTHING as Uint8Array };

/** Nearly every candidate has the same data, and a copy for each would cost as much as ten rounds. */
function firstBlock(data: Uint8Array, size: number): Uint8Array {
  if (latest.data !== data || latest.block.length !== size)
    latest = { data, block: data.subarray(0, size) };
  return latest.block;
}

/** The implementation's output; or, if `sought` is given and is not that output, undefined. */
export function runImplementation(
  model: Implementation,
  sought?: Uint8Array,
  runner: BlockRunner = new KeyedVariant(model),
): Uint8Array | undefined {
  const { mode, data, padding, input, output, innerInput, innerOutput } = model;
  const size = model.iv.length;
  const direction = innerDirection(model);
  // Nearly every candidate fails on its first block, which in ECB needs nothing that follows.
  const isPlain = mode.kind === "ecb" && !(input || output || innerInput || innerOutput);
  if (isPlain && sought?.length && data.length >= size) {
    if (runner.run(firstBlock(data, size), direction)[0] !== sought[0]) return undefined;
  }
  let key: Uint8Array | undefined;
  const cipher: Cipher = (block) => {
    const own = key ? new KeyedVariant({ ...model, key }) : runner;
    key = mode.nextKey?.(model.cipher, key ?? model.key);
    const result = own.run(innerInput?.read(block) ?? block, direction);
    return innerOutput?.write(result) ?? result;
  };
  const checked = (result?: Uint8Array): Uint8Array | undefined =>
    result && (!sought || equalBytes(result, sought)) ? result : undefined;
  if (mode.kind === "cofb") return checked(runCofb(model, cipher, sought));

  const { tail, length } = framing(model);
  const unpads = model.direction === "decrypt" && padding.scheme !== "none";
  if (sought && (unpads ? sought.length > length : sought.length !== length)) return undefined;
  const modes = { cbc: chained, counter: counting, feedback: fedBack };
  const next: NextBlock = mode.kind === "ecb" ? cipher : modes[mode.kind](model, cipher);
  const blocks: Uint8Array[] = [];
  for (let at = 0; at < length; at += size) {
    const block = new Uint8Array(Math.min(size, length - at));
    for (let i = 0, from = at; i < block.length; i++, from++) {
      block[i] = from < data.length ? data[from] : (tail[from - data.length] ?? 0);
    }
    const whole = block.length === size;
    const steered = mode.kind === "feedback" && sought && at + block.length <= sought.length;
    let wanted = steered ? sought.slice(at, at + size) : undefined;
    if (wanted && whole && output) wanted = output.read(wanted);
    let result =
      whole || !takesWholeBlocks(mode)
        ? next(whole && input ? input.read(block) : block, wanted)
        : block;
    if (!result) return undefined;
    if (whole && output) result = output.write(result);
    for (let i = 0; sought && i < result.length && at + i < sought.length; i++) {
      if (result[i] !== sought[at + i]) return undefined;
    }
    blocks.push(result);
  }
  const all = concatBytes(...blocks);
  if (!unpads) return all;
  const unpadded = unlessRefused(() => unpad(padding.scheme, all, padding.blockBytes));
  if (unpadded) return checked(unpadded);
  // Faced with bad padding, code keeps it, or trusts the last byte for its length.
  return checked(all) ?? checked(all.subarray(0, Math.max(0, length - all[length - 1])));
}

/** The first blocks that the mode hands to its block cipher. */
export function innerBlocks(model: Implementation, limit: number): Uint8Array[] {
  let keyed: KeyedVariant | undefined;
  const blocks: Uint8Array[] = [];
  const data = model.data.subarray(0, (limit + 2) * model.iv.length);
  runImplementation({ ...model, data }, undefined, {
    run(block, direction) {
      if (blocks.length < limit) blocks.push(block);
      if (blocks.length === limit) return block;
      keyed ??= new KeyedVariant(model);
      return keyed.run(block, direction);
    },
  });
  return blocks;
}
