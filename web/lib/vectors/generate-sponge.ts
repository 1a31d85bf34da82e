/** Generated vectors of Ascon, whose lengths fall on both sides of every edge of a block. */
import { findSpongeCipher, getHashFunction, HASH_IDS } from "../ciphers/ascon/variants.ts";
import type { Core } from "../core/core.ts";
import { seededRandom } from "../random.ts";
import { type GeneratedVector, inHex } from "./write/set.ts";

/** The lists have no factor in common, so that in time every pair of lengths comes up. */
const MESSAGE_BYTES = [37, 0, 32, 7, 16, 8, 1, 15, 17, 48, 9, 24, 31];
const AD_BYTES = [21, 0, 16, 0, 5, 32, 8, 15, 17];
const OUTPUT_BYTES = [32, 45, 8, 64, 17];

export const isSpongeId = (id: string): boolean =>
  HASH_IDS.includes(id) || findSpongeCipher(id) !== undefined;

export function* spongeVectors(
  core: Core,
  id: string,
  count: number,
  seed: number,
): Generator<GeneratedVector> {
  const random = seededRandom(seed);
  const cipher = findSpongeCipher(id);
  for (let index = 0; index < count; index++) {
    const draw = (lengths: readonly number[]): Uint8Array =>
      random.bytes(lengths[index % lengths.length]);
    if (cipher) {
      const [key, iv] = [random.bytes(cipher.keyBits / 8), random.bytes(cipher.nonceBits / 8)];
      const [ad, plaintext] = [draw(AD_BYTES), draw(MESSAGE_BYTES)];
      const ciphertext = core.encrypt({ cipher: id, key, iv, ad }, plaintext);
      yield inHex({ key, iv, ad, plaintext, ciphertext });
    } else {
      const { extendable, maxCustomizationBytes } = getHashFunction(id);
      const message = draw(MESSAGE_BYTES);
      const customization = maxCustomizationBytes ? draw(AD_BYTES) : undefined;
      const length = extendable ? OUTPUT_BYTES[index % OUTPUT_BYTES.length] : undefined;
      const digest = core.hash({ function: id, length, customization }, message);
      yield inHex({ message, customization, digest });
    }
  }
}
