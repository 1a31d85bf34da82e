/** What a record is run against: a block cipher in a mode here, and Ascon in sponge-target.ts. */
import type { Cipher } from "../../ciphers/registry.ts";
import { type Convention, inLayout } from "../../conventions/conventions.ts";
import { eachBlock } from "../../conventions/layouts.ts";
import type { Core } from "../../core/core.ts";
import type { Direction } from "../../engine/description.ts";
import { keyedCipher } from "../../engine/run.ts";
import {
  DUPLEX,
  MODES,
  type ModeId,
  PADDING_NAMES,
  type PaddingId,
} from "../../modes/catalogue.ts";
import { referenceStream } from "../../modes/reference.ts";
import { runWhole } from "../../modes/stream.ts";
import type { Algorithm, Value } from "../read/draft.ts";
import type { Vector } from "./vector.ts";

export type Part = "key" | "iv" | "plaintext" | "ciphertext";
export type Inputs = Readonly<Record<Part | "ad", Uint8Array>>;

export function hasDigits(value: Value, digits: number): boolean {
  return value.numeric ? value.hex.length <= digits : value.hex.length === digits;
}

export abstract class Target<C extends Algorithm = Algorithm> {
  readonly cipher: C;
  readonly mode: ModeId | null;
  readonly padding: PaddingId;
  /** The file's byte order; undefined for the papers'. */
  readonly convention?: Convention;
  /** "PRESENT-80 in CBC". */
  readonly title: string;
  readonly takesIv: boolean;
  readonly wholeBlocks: boolean;

  constructor(cipher: C, mode: ModeId | null, padding: PaddingId = "none", order?: Convention) {
    const { name, ivName, tagBytes, wholeBlocks = false } = MODES[mode ?? DUPLEX];
    this.cipher = cipher;
    this.mode = mode;
    this.padding = padding;
    // The specifications of COFB and Ascon fix their own byte order.
    this.convention = order?.id === "paper" || tagBytes ? undefined : order;
    const padded = padding === "none" ? "" : ` with ${PADDING_NAMES[padding]} padding`;
    this.title = mode ? `${cipher.name} in ${name}${padded}` : cipher.name;
    this.takesIv = Boolean(ivName) && cipher.keyBits > 0;
    this.wholeBlocks = wholeBlocks;
  }

  /** The length of the vector's tag, or 0 if the target has none. */
  abstract tagBytes(vector: Vector): number;

  /** In the file's byte order. Throws a VerificationError if it refuses the padding or the tag. */
  abstract run(core: Core, inputs: Inputs, direction: Direction, vector: Vector): Uint8Array;

  inOrder(_convention?: Convention): Target {
    return this;
  }

  /** How many hex digits each value has, once a number has its leading zeros. */
  digits(vector: Vector): Record<Part, number> {
    const { plaintext, ciphertext } = vector;
    const block = this.cipher.blockBits / 4;
    const tag = 2 * this.tagBytes(vector);
    const unit = this.wholeBlocks ? block : 2;
    const whole =
      unit * Math.ceil(Math.max(plaintext.hex.length, ciphertext.hex.length - tag) / unit);
    return {
      key: this.cipher.keyBits / 4,
      iv: this.takesIv ? block : 0,
      plaintext: plaintext.numeric ? whole : plaintext.hex.length,
      ciphertext: ciphertext.numeric ? whole + tag : ciphertext.hex.length,
    };
  }

  /** It looks at the sizes of the values, and at nothing else. */
  fits(vector: Vector): boolean {
    const { wholeBlocks, padding } = this;
    const tagBytes = this.tagBytes(vector);
    const block = this.cipher.blockBits / 4;
    const { key, iv, plaintext: plain, ciphertext: encrypted } = this.digits(vector);
    if (!hasDigits(vector.key, key) || (iv && !(vector.iv && hasDigits(vector.iv, iv))))
      return false;
    if (!tagBytes && (vector.ad || vector.tagBytes)) return false;
    if ((vector.ad?.hex.length ?? 0) % 2 !== 0 || encrypted % 2 !== 0) return false;
    if (vector.context.mustFail) return true;
    if (plain % 2 !== 0 || encrypted === 0) return false;
    if (padding === "none")
      return encrypted === plain + 2 * tagBytes && (!wholeBlocks || plain % block === 0);
    const blocks = padding === "zero" ? Math.ceil(plain / block) : Math.floor(plain / block) + 1;
    return encrypted === block * blocks;
  }
}

export class BlockTarget extends Target<Cipher> {
  declare readonly mode: ModeId;

  tagBytes(): number {
    return MODES[this.mode].tagBytes ?? 0;
  }

  override inOrder(convention?: Convention): BlockTarget {
    return new BlockTarget(this.cipher, this.mode, this.padding, convention);
  }

  run(core: Core, inputs: Inputs, direction: Direction): Uint8Array {
    const { cipher, mode, padding, convention } = this;
    const { iv, ad, plaintext } = inputs;
    const data = direction === "encrypt" ? plaintext : inputs.ciphertext;
    // Zero padding cannot be undone exactly, so it is cut off at the plaintext's length.
    if (padding === "zero" && direction === "decrypt")
      return new BlockTarget(cipher, mode, "none", convention)
        .run(core, inputs, direction)
        .subarray(0, plaintext.length);
    const key = convention ? convention.key.read(inputs.key) : inputs.key;
    if (!convention || convention.block.id === "paper") {
      return core[direction]({ cipher: cipher.id, mode, key, iv, ad, padding }, data);
    }
    const { read, write, bytes } = convention.block;
    if (padding === "none" && this.wholeBlocks) {
      const options = { cipher: cipher.id, mode, key, iv: eachBlock(iv, bytes, read) };
      return eachBlock(core[direction](options, eachBlock(data, bytes, read)), bytes, write);
    }
    // A counter, a short segment and padding are in the file's order, so the layout goes around E.
    const block = inLayout(keyedCipher(cipher, key), convention.block);
    return runWhole(referenceStream(block, { mode, iv, ad, padding }, direction), data);
  }
}
