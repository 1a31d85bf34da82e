/** Ascon's authenticated ciphers and its hashes, as targets. */
import { HASH_FUNCTIONS } from "../../ciphers/ascon/variants.ts";
import type { Core } from "../../core/core.ts";
import type { Direction } from "../../engine/description.ts";
import { duplexStream } from "../../modes/duplex.ts";
import { earlierMoves } from "../../modes/earlier-hashes.ts";
import { referenceHasher } from "../../modes/hash.ts";
import { runWhole } from "../../modes/stream.ts";
import type { ASCON_CIPHERS, ASCON_HASHES } from "../read/ascon-names.ts";
import { type Inputs, Target } from "./target.ts";
import type { Vector } from "./vector.ts";

/** SP 800-232 lets a tag be cut to its first 32 bits. */
const SHORTEST_TAG = 4;

export class SpongeTarget extends Target<(typeof ASCON_CIPHERS)[number]> {
  tagBytes({ tagBytes = this.cipher.tagBytes }: Vector): number {
    return Math.min(Math.max(SHORTEST_TAG, tagBytes), this.cipher.tagBytes);
  }

  run(core: Core, inputs: Inputs, direction: Direction, vector: Vector): Uint8Array {
    const { key, iv, ad, plaintext, ciphertext } = inputs;
    const options = { cipher: this.cipher.id, key, iv, ad };
    const tagBytes = this.tagBytes(vector);
    if (direction === "encrypt")
      return core.encrypt(options, plaintext).subarray(0, plaintext.length + tagBytes);
    if (tagBytes === this.cipher.tagBytes) return core.decrypt(options, ciphertext);
    // The core takes only whole tags.
    return runWhole(duplexStream({ ...this.cipher, tagBytes }, inputs, direction), ciphertext);
  }
}

/** Its vectors have an empty key, and their customization string as associated data. */
export class HashTarget extends Target<(typeof ASCON_HASHES)[number]> {
  tagBytes(): number {
    return 0;
  }

  override fits({ key, ad, ciphertext }: Vector): boolean {
    const { extendable, outputBytes, maxCustomizationBytes = 0 } = this.cipher;
    return (
      key.hex === "" &&
      (extendable ? ciphertext.hex !== "" : ciphertext.hex.length === 2 * outputBytes) &&
      (ad?.hex.length ?? 0) <= 2 * maxCustomizationBytes
    );
  }

  run(core: Core, { ad, plaintext, ciphertext: { length } }: Inputs): Uint8Array {
    if (HASH_FUNCTIONS.some(({ id }) => id === this.cipher.id))
      return core.hash({ function: this.cipher.id, length, customization: ad }, plaintext);
    const hasher = referenceHasher(this.cipher, ad, { vary: earlierMoves() });
    hasher.update(plaintext);
    return hasher.squeeze(length);
  }
}
