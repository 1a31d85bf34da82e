/** Mistakes around the permutation: in the version, the bytes, the padding, the key and the tag. */
import { concatBytes, range } from "../../bits.ts";
import {
  HASH_FUNCTIONS,
  type HashFunction,
  SPONGE_CIPHERS,
  type SpongeCipher,
} from "../../ciphers/ascon/variants.ts";
import type { Direction } from "../../engine/description.ts";
import { EARLIER_HASHES, earlierMoves } from "../../modes/earlier-hashes.ts";
import { type Move, type Phase, type Role, wordBytes } from "../../modes/sponge.ts";
import { toHex, valueToHex } from "../../text/hex.ts";
import { type About, type Change, together } from "../mistakes/mistake.ts";
import {
  calling,
  dropping,
  giving,
  isXor,
  moving,
  permutingAt,
  setting,
  xoring,
} from "./changes.ts";
import { isHash, type Model, type Variant } from "./model.ts";

/** Turns round each whole run of `size` bytes. */
function turned(bytes: Uint8Array, size = 8): Uint8Array {
  const whole = bytes.length - (bytes.length % size);
  return bytes.map((byte, i) => (i < whole ? bytes[i ^ (size - 1)] : byte));
}

const turning = (role: Role) => xoring(role, ({ bytes }) => ({ bytes: turned(bytes) }));
const placing = (role: Role, to: (at: number) => number) =>
  xoring(role, ({ at }) => ({ at: to(at) }));
const mirroredPadding = placing("padding", (at) => at ^ 7);

const isEarlier = ({ byteOrder }: Variant): boolean => byteOrder === "big";

function versions(about: About<Model>, variant: Variant): void {
  const hex = (iv: bigint): string => `0x${valueToHex(iv, 64)}`;
  const add = about("initial-value", "iv", `S0 starts as ${hex(variant.iv)}.`);
  const family: readonly Variant[] = isHash(variant)
    ? [...HASH_FUNCTIONS, ...EARLIER_HASHES]
    : SPONGE_CIPHERS;
  for (const other of family.filter((each) => each !== variant)) {
    const isOffered = !EARLIER_HASHES.includes(other as HashFunction);
    const id = isOffered ? ` To check it as what it is, choose ${other.id}.` : "";
    const right =
      isEarlier(other) === isEarlier(variant)
        ? `${variant.name} is another function, with an IV of its own.${id}`
        : `NIST SP 800-232 changed the byte order, the IVs and the padding of v1.2, so no output of one holds for the other, even with its bytes swapped.${id}`;
    const kind = isEarlier(other) ? "from before the standard" : "of the standard";
    const did = `It is ${other.name}, ${kind}, and not ${variant.name}.`;
    const becomes: Change<Model> = (model) => ({ ...model, variant: other });
    const change = isOffered ? becomes : together(becomes, moving(earlierMoves));
    about("version", "version", right)(did, change, -1);
    const { name, iv } = other;
    add(`The IV is that of ${name}, ${hex(iv)}.`, setting({ iv }), isHash(variant) ? 1 : 0);
  }
  add("The IV's bytes are the wrong way round.", turning("iv"), 0);
  add("The IV is cut to 32 bits.", setting({ iv: BigInt.asUintN(32, variant.iv) }), 2);
  add("The IV is left out.", setting({ iv: 0n }), 2);
}

function byteOrders(about: About<Model>, variant: Variant, encrypts: boolean): void {
  const byteOrder = variant.byteOrder === "big" ? "little" : "big";
  const [other, swapped] = [`${byteOrder}-endian`, setting({ byteOrder })];
  const right = `Eight bytes make a word ${variant.byteOrder}-endian, going in and coming out: the first byte is the ${byteOrder === "big" ? "lowest" : "highest"}.`;
  const add = about("byte-order", "bytes", right);
  const still = `Bytes make words ${other}, and the padding is still placed as if they did not.`;
  add(`Bytes make words ${other}.`, swapped, 0);
  add(still, together(swapped, mirroredPadding), 0);
  if (!isHash(variant)) {
    const loading = (size: number, ...names: ("key" | "iv")[]): Change<Model> =>
      calling((call) => Object.fromEntries(names.map((name) => [name, turned(call[name], size)])));
    const tagTurned = (bytes: Uint8Array): Uint8Array =>
      concatBytes(bytes.subarray(0, -16), turned(bytes.subarray(-16)));
    const tag = encrypts
      ? giving(tagTurned)
      : calling(({ input }) => ({ input: tagTurned(input) }));
    add(`The key's words are loaded ${other}.`, loading(8, "key"));
    add(`The nonce's words are loaded ${other}.`, loading(8, "iv"));
    add(`The words of the key and the nonce are loaded ${other}.`, loading(8, "key", "iv"));
    add("The key and the nonce are each reversed as a whole.", loading(16, "key", "iv"), 2);
    add(`The tag's words are stored ${other}.`, tag);
  }
  if (!encrypts) return;
  add(`The output is stored or printed as ${other} words.`, giving(turned));
  const asText = calling(({ input }) => ({ input: new TextEncoder().encode(toHex(input)) }));
  const text = about("text-as-hex", "text", "Two hex digits make one byte.");
  text("The hex digits of the message were taken as its text.", asText, 3);
}

function paddings(about: About<Model>, variant: Variant, encrypts: boolean): void {
  const keyed = !isHash(variant);
  const first = keyed ? "ad" : variant.maxCustomizationBytes && "customization";
  const name = keyed ? "the associated data" : "the customization string";
  const groups: [Phase[], string][] = [[["message"], "the message"]];
  if (first) groups.unshift([[first], name]);
  if (first) groups.push([[first, "message"], `${name} or the message`]);
  const other = variant.paddingByte ^ 0x81;
  const right = `The byte ${valueToHex(variant.paddingByte, 8)} follows the last byte. Input that fills its last block gets one more block, of padding alone.`;
  const [add, last] = ["padding byte", "last block"].map((it) => about("padding", it, right));
  const did = `The padding byte is ${valueToHex(other, 8)}, as in ${other === 0x80 ? "v1.2" : "the standard"}.`;
  const inFirstWord = placing("padding", (at) => at % 8);
  add(did, setting({ paddingByte: other }), 0);
  add("The padding byte is placed from the wrong end of its word.", mirroredPadding);
  add("The padding byte always goes into S0.", inFirstWord, 2);
  for (const [phases, named] of groups) {
    const noByte = dropping((move) => phases.includes(move.phase) && isXor(move, "padding"));
    add(`No padding byte follows ${named}.`, noByte);
  }
  for (const [phases, named] of groups) {
    // With a block of padding alone goes one permutation of its phase, if it has any.
    const noBlock = dropping((move, { input, ad }, { rateBytes }) => {
      const isText = move.phase === "message";
      const blocks = (isText ? input.length - (encrypts ? 0 : 16) : ad.length) / rateBytes;
      const isLast = move.kind === "permute" && move.block === blocks - Number(keyed && isText);
      return phases.includes(move.phase) && blocks % 1 === 0 && (isLast || isXor(move, "padding"));
    });
    last(`No block of padding follows when ${named} fills its last block.`, noBlock, 0);
  }
  const notFirst = dropping((move) => isXor(move, "padding") && move.at === 0);
  last("The padding byte is left out where it would start a block.", notFirst);
}

const wordsAt = (at: number): string => `S${at / 8} and S${at / 8 + 1}`;

/** The key is XORed in four times: loaded, after the first permutation, and around the last. */
const keyAt = (time: number, at?: number): Change<Model> =>
  moving(() => {
    let count = 0;
    return (move) => {
      if (!isXor(move, "key") || count++ !== time) return [move];
      return at === undefined ? [] : [{ ...move, at }];
    };
  });

function keyMistakes(about: About<Model>, { rateBytes }: SpongeCipher): void {
  for (const [i, side] of ["after the first", "before the last", "after the last"].entries()) {
    const [time, own, where] = [i + 1, i === 1 ? rateBytes : 24, `${side} permutation`];
    const right = `The key is XORed into ${wordsAt(own)} ${where}.`;
    const add = about("key-position", `key ${time}`, right);
    add(`The key is not XORed in ${where}.`, keyAt(time), 0);
    for (const at of [0, 8, 16, 24].filter((each) => each !== own && time < 3))
      add(`The key goes into ${wordsAt(at)} ${where}.`, keyAt(time, at), time === 2 && at ? 0 : 2);
  }
  const right = "The state starts as the IV, the key and the nonce, in that order.";
  const add = about("key-position", "loading", right);
  const nonceFirst = placing("nonce", () => 8);
  const exchanged = calling(({ key, iv }) => ({ key: iv, iv: key }));
  add(
    "The key and the nonce are loaded in each other's place.",
    together(keyAt(0, 24), nonceFirst),
  );
  add("The key and the nonce are passed in each other's place.", exchanged);
}

function separationMistakes(about: About<Model>, { separator: own }: SpongeCipher): void {
  const bit = (value: bigint): string =>
    value === 1n ? "1" : `1 << ${value.toString(2).length - 1}`;
  const right = `S4 ^= ${bit(own)} follows the associated data, even where there is none.`;
  const add = about("domain-separation", "separator", right);
  const never = dropping((move) => isXor(move, "separator"));
  const onlyWithAd = dropping((move, { ad }) => isXor(move, "separator") && ad.length === 0);
  const inFirstWord = placing("separator", () => 0);
  add("The domain separation is missing.", never, 0);
  add("The domain separation is done only where there is associated data.", onlyWithAd, 0);
  const others = [1n, 1n << 63n, 1n << 7n, 1n << 56n, 1n << 31n].filter((each) => each !== own);
  for (const [i, separator] of others.entries())
    add(`The domain separation is S4 ^= ${bit(separator)}.`, setting({ separator }), i ? 2 : 0);
  add("The domain separation goes into S0.", inFirstWord, 2);

  const padded = moving((_, { paddingByte, inner: permutation }) => (move) => {
    if (!isXor(move, "separator") || move.block > 0) return [move];
    const padding: Move = { ...move, role: "padding", at: 0, bytes: Uint8Array.of(paddingByte) };
    return [padding, { ...move, kind: "permute", permutation }, move];
  });
  const rule = "Empty associated data is not padded, and causes no permutation.";
  about("padding", "empty ad", rule)("Empty associated data is padded and absorbed.", padded, 0);
}

function duplexMistakes(about: About<Model>, cipher: SpongeCipher, encrypts: boolean): void {
  const isOfText = (move: Move, role: Role): boolean =>
    isXor(move, role) && move.phase === "message";
  const between =
    "A permutation follows every block of associated data, and every block of the message but the last.";
  const add = about("chaining", "last permutation", between);
  const oneMore = permutingAt((move) => isOfText(move, "padding") && 1);
  const oneLess = dropping(({ kind, phase, block }, { ad }, { rateBytes }) => {
    return kind === "permute" && phase === "ad" && block === Math.floor(ad.length / rateBytes);
  });
  const noAd = calling(() => ({ ad: new Uint8Array(0) }));
  add("A permutation follows the last block of the message.", oneMore, 0);
  add("No permutation follows the last block of associated data.", oneLess);
  add("The associated data is ignored.", noAd);

  const [own, rateBytes] = [cipher.rateBytes, 24 - cipher.rateBytes];
  const rate = about("chaining", "rate", `A block of ${cipher.name} has ${own} bytes.`);
  rate(`A block has ${rateBytes} bytes, and the last key follows it.`, setting({ rateBytes }));
  rate(`A block has ${rateBytes} bytes.`, together(setting({ rateBytes }), keyAt(2, own)));

  const holds =
    "After each block, the rate holds the ciphertext: in decryption the ciphertext replaces those bytes, and so must be read before the plaintext is written over it.";
  const feedback = about("chaining", "feedback", holds);
  const unfed = dropping((move) => isOfText(move, "data"));
  const xorsInput = xoring("data", ({ phase, block, bytes }, { input }, variant) => {
    const text = input.subarray(block * variant.rateBytes).subarray(0, bytes.length);
    return phase === "message" ? { bytes: text } : {};
  });
  const did =
    "The rate is left holding the plaintext: the ciphertext is XORed in, or is read after the plaintext has overwritten it.";
  if (encrypts) feedback("The plaintext is not XORed into the state.", unfed);
  else feedback(did, xorsInput, 0);

  const right = "The tag is S3 and S4, XORed with the key, and it follows the ciphertext.";
  const tag = about("tag", "tag", right, 2);
  const inFront = giving((output) => concatBytes(output.subarray(-16), output.subarray(0, -16)));
  if (encrypts) tag("The tag comes before the ciphertext.", inFront);
  for (const at of [0, 8, 16]) {
    const isTag = ({ kind, phase }: Move): boolean => kind === "read" && phase === "final";
    const read = moving(() => (move) => [isTag(move) ? { ...move, at } : move]);
    tag(`The tag is taken from ${wordsAt(at)}.`, together(keyAt(3, at), read));
  }
}

/** The largest piece in which an output is taken to have been asked for. */
const MOST_SQUEEZED = 64;

function hashMistakes(about: About<Model>, hash: HashFunction): void {
  const right =
    "S0 gives 8 bytes of output, and the permutation runs between them. A later squeeze goes on from where the last one ended.";
  const add = about("chaining", "squeezing", right);
  const none = dropping(({ phase, kind }) => phase === "output" && kind === "permute");
  const twice = permutingAt(({ kind, block }) => kind === "read" && block === 0 && -1);
  add("No permutation runs between the blocks of the output.", none);
  add("A second permutation runs before the first block of the output.", twice);
  for (const size of range(hash.extendable ? MOST_SQUEEZED + 1 : 0).slice(1)) {
    const again = giving((output) => output.map((_, i) => output[i % size]));
    add(`The output starts again with each squeeze of ${size} bytes.`, again, 3);
  }
  const rate = about("chaining", "rate", "A block has 8 bytes.");
  rate("A block has 16 bytes.", setting({ rateBytes: 16 }));
  if (!hash.maxCustomizationBytes) return;

  const rule =
    "One word with the customization string's length in bits is absorbed first, and then the string, which is padded even if it is empty.";
  const custom = about("padding", "customization", rule);
  const inBytes = xoring("length", (_, { ad }, it) => ({
    bytes: wordBytes(it, BigInt(ad.length)),
  }));
  const skips = (did: string, drops: (block: number, isEmpty: boolean) => boolean): void =>
    custom(
      did,
      dropping(({ phase, block }, { ad }) => phase === "customization" && drops(block, !ad.length)),
    );
  custom("The customization string's length is given in bytes.", inBytes, 0);
  custom("The customization string's length is big-endian.", turning("length"));
  skips("The customization string's length is left out.", (block) => block === 0);
  skips(
    "An empty customization string is not padded and absorbed.",
    (n, isEmpty) => isEmpty && n > 0,
  );
  skips("An empty customization string is skipped, with its length.", (_, isEmpty) => isEmpty);
}

export function modeMistakes(about: About<Model>, variant: Variant, direction: Direction): void {
  versions(about, variant);
  byteOrders(about, variant, direction === "encrypt");
  paddings(about, variant, direction === "encrypt");
  if (isHash(variant)) hashMistakes(about, variant);
  else {
    keyMistakes(about, variant);
    separationMistakes(about, variant);
    duplexMistakes(about, variant, direction === "encrypt");
  }
}
