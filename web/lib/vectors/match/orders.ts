/** Finds the byte orders in which a cipher takes one block to another. */
import { concatBytes } from "../../bits.ts";
import type { Cipher } from "../../ciphers/registry.ts";
import { type Convention, conventionsOf } from "../../conventions/conventions.ts";
import type { Core } from "../../core/core.ts";
import { MODES } from "../../modes/catalogue.ts";
import { xorBytes } from "../../modes/stream.ts";
import { errorRate, inputsOf } from "./run.ts";
import { BlockTarget, type Target } from "./target.ts";
import type { Vector } from "./vector.ts";

interface Bytes {
  readonly bytes: Uint8Array;
}

/**
 * Encrypts every block under every key in every order, and looks for the result among the blocks. It
 * compares 30 bits, so a match is still to be confirmed.
 */
export function matchBlocks<K extends Bytes, T extends Bytes>(
  core: Core,
  cipher: Cipher,
  conventions: readonly Convention[],
  keys: readonly K[],
  blocks: readonly T[],
): { key: K; from: T; to: T; convention: Convention }[] {
  const size = cipher.blockBits / 8;
  const headAt = (data: Uint8Array, at: number): number =>
    (data[at] << 22) ^ (data[at + 1] << 14) ^ (size > 2 ? (data[at + 2] << 6) ^ data[at + 3] : 0);
  // The blocks in every layout, one after another, so that each key is expanded once.
  const layouts = [...new Set(conventions.map(({ block }) => block))];
  const data = concatBytes(
    ...layouts.map(({ read }) => concatBytes(...blocks.map(({ bytes }) => read(bytes)))),
  );
  const byHead = new Map<number, number[]>();
  // Nearly every look is in vain, and this table says so sooner than the map.
  const mayBeThere = new Uint8Array(1 << 16);
  for (let at = 0; at < data.length; at += size) {
    if (!byHead.get(headAt(data, at))?.push(at / size)) byHead.set(headAt(data, at), [at / size]);
    mayBeThere[(data[at] << 8) | data[at + 1]] = 1;
  }
  const matches = [];
  for (const order of new Set(conventions.map(({ key }) => key))) {
    for (const key of keys) {
      const output = core.encrypt({ cipher: cipher.id, key: order.read(key.bytes) }, data);
      for (let at = 0; at < output.length; at += size) {
        if (!mayBeThere[(output[at] << 8) | output[at + 1]]) continue;
        for (const j of byHead.get(headAt(output, at)) ?? []) {
          const [layout, own] = [at / size, j].map((i) => layouts[Math.floor(i / blocks.length)]);
          const [from, to] = [at / size, j].map((i) => blocks[i % blocks.length]);
          const convention = conventions.find((each) => each.key === order && each.block === own);
          if (convention && layout === own) matches.push({ key, from, to, convention });
        }
      }
    }
  }
  return matches;
}

/** The byte orders in which the target's cipher and mode give the vector, commonest first. */
export function inOtherOrders(core: Core, vector: Vector, target: Target): Target[] {
  if (!(target instanceof BlockTarget) || target.tagBytes()) return [];
  const { cipher, mode } = target;
  const { key, iv, plaintext, ciphertext } = inputsOf(vector, target);
  const [first, result] = [plaintext, ciphertext].map((text) =>
    text.subarray(0, cipher.blockBits / 8),
  );
  const all = conventionsOf(cipher);
  // With no whole block to go by, each order has to be run, so those that differ twice are left out.
  let orders = all.filter(({ id }) => !id.includes("/") || id.includes("paper"));
  if (8 * first.length === cipher.blockBits && !MODES[mode].segmentBits) {
    const pair = target.wholeBlocks
      ? [mode === "ecb" ? first : xorBytes(first, iv), result]
      : [iv, xorBytes(first, result)];
    const found = matchBlocks(
      core,
      cipher,
      all,
      [{ bytes: key }],
      pair.map((bytes) => ({ bytes })),
    );
    orders = all.filter((each) => found.some(({ convention }) => convention === each));
  }
  return orders
    .map((each) => target.inOrder(each))
    .filter((each) => errorRate(core, vector, each) === 0);
}
