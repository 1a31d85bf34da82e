/** Runs one vector against one target, and measures how far off it is. */
import { countOnes } from "../../bits.ts";
import type { Core } from "../../core/core.ts";
import type { Direction } from "../../engine/description.ts";
import { VerificationError } from "../../errors.ts";
import type { Value } from "../read/draft.ts";
import { monteCarlo } from "./monte-carlo.ts";
import { BlockTarget, type Inputs, type Target } from "./target.ts";
import type { Vector } from "./vector.ts";

/** A long message is run only if this many bytes at its start are nearly right. */
const START_BYTES = 256;
const WRONG_START = 1 / 4;

const EMPTY = new Uint8Array(0);
const nibble = (code: number): number => (code & 15) + (code >> 6) * 9;

export function hexOf(value: Value, digits: number): string {
  return value.numeric ? value.hex.padStart(digits, value.fill ?? "0") : value.hex;
}

/** The readers have checked the digits already. */
export function bytesOf(value: Value | undefined, digits: number): Uint8Array {
  if (!value) return EMPTY;
  const hex = hexOf(value, digits);
  const bytes = new Uint8Array(hex.length >> 1);
  for (let i = 0; i < bytes.length; i++) {
    bytes[i] = (nibble(hex.charCodeAt(2 * i)) << 4) | nibble(hex.charCodeAt(2 * i + 1));
  }
  return bytes;
}

let last: { vector: Vector; target: Target; inputs: Inputs } | undefined;

/** A vector that has just passed is judged next, so the last answer is kept. */
export function inputsOf(vector: Vector, target: Target): Inputs {
  if (last?.vector === vector && last.target === target) return last.inputs;
  const digits = target.digits(vector);
  const inputs = {
    key: bytesOf(vector.key, digits.key),
    iv: bytesOf(target.takesIv ? vector.iv : undefined, digits.iv),
    ad: bytesOf(vector.ad, 0),
    plaintext: bytesOf(vector.plaintext, digits.plaintext),
    ciphertext: bytesOf(vector.ciphertext, digits.ciphertext),
  };
  last = { vector, target, inputs };
  return inputs;
}

/** Undefined if decryption refuses the padding or the tag. */
export function run(
  core: Core,
  vector: Vector,
  target: Target,
  direction: Direction,
): Uint8Array | undefined {
  const inputs = inputsOf(vector, target);
  if (vector.context.monteCarlo && target instanceof BlockTarget)
    return monteCarlo(target, inputs, direction);
  try {
    const output = target.run(core, inputs, direction, vector);
    const { bits = 0 } = vector;
    if (bits % 8 !== 0) output[bits >> 3] &= 0xff00 >> (bits % 8);
    return output;
  } catch (error) {
    if (error instanceof VerificationError) return undefined;
    throw error;
  }
}

/** Bytes that only one of them has count as wholly different. */
export function differingBits(a: Uint8Array | undefined, b: Uint8Array): number {
  if (!a) return 8 * b.length;
  let count = 8 * Math.abs(a.length - b.length);
  for (let i = Math.min(a.length, b.length) - 1; i >= 0; i--) count += countOnes(a[i] ^ b[i]);
  return count;
}

/** The share of the result's bits that the target gets wrong: about a half, if it is the wrong target. */
export function errorRate(core: Core, vector: Vector, target: Target): number {
  const inputs = inputsOf(vector, target);
  if (
    inputs.plaintext.length > START_BYTES &&
    target instanceof BlockTarget &&
    !target.tagBytes()
  ) {
    const unpadded = new BlockTarget(target.cipher, target.mode, "none", target.convention);
    const plaintext = inputs.plaintext.subarray(0, START_BYTES);
    const start = unpadded.run(core, { ...inputs, plaintext }, "encrypt");
    const rate =
      differingBits(start, inputs.ciphertext.subarray(0, START_BYTES)) / (8 * START_BYTES);
    if (rate > WRONG_START) return rate;
  }
  const decrypts = vector.context.monteCarlo && vector.context.direction === "decrypt";
  const result = decrypts ? inputs.plaintext : inputs.ciphertext;
  return (
    differingBits(run(core, vector, target, decrypts ? "decrypt" : "encrypt"), result) /
    (8 * result.length || 1)
  );
}
