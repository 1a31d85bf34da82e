/**
 * Each design as a student might write it, a statement to a line, sharing nothing with the library.
 * Typed arrays cut their values as C's integers do.
 */
import { getCipher } from "../../web/lib/ciphers/registry.ts";
import { seededRandom } from "../../web/lib/random.ts";
import { bytes, hex } from "../known-answers.ts";

const SHARED = `
const count = (n) => Array.from({ length: n }, (_, i) => i);
const ones = (n) => (1n << BigInt(n)) - 1n;
const table = (digits) => [...digits].map((digit) => parseInt(digit, 16));
const inverse = (S) => S.map((_, y) => S.indexOf(y));
const split = (value, Words, n) => {
  const bits = 8 * Words.BYTES_PER_ELEMENT;
  return Words.from(count(n), (i) => Number((value >> BigInt(bits * (n - 1 - i))) & ones(bits)));
};
const join = (words) =>
  words.reduce((all, word) => (all << BigInt(8 * words.BYTES_PER_ELEMENT)) | BigInt(word), 0n);
const twice = (x) => ((x << 1) & 255) ^ (x > 127 ? 0x1b : 0);
const times = (x, y) => (y ? (y & 1 ? x : 0) ^ times(twice(x), y >> 1) : 0);
const powers = [1];
while (powers.length < 256) powers.push(times(powers.at(-1), 3));
const RIJNDAEL = count(256).map((x) => {
  const y = x && powers[255 - powers.indexOf(x)];
  const sum = y ^ (y << 1) ^ (y << 2) ^ (y << 3) ^ (y << 4);
  return (sum ^ (sum >> 8) ^ 0x63) & 255;
});`;

const rotations = (n) => `
const rol = (x, by) => ((x << by) | (x >>> (${n} - by))) & ${2 ** n - 1};
const ror = (x, by) => ((x >>> by) | (x << (${n} - by))) & ${2 ** n - 1};`;

const BOXES_AND_WIRES = `
function boxes(s, S) {
  let out = 0n;
  for (let i = 0; i < 16; i++) out |= BigInt(S[(s >> BigInt(4 * i)) & 15n]) << BigInt(4 * i);
  return out;
}
function wires(s, P) {
  let out = 0n;
  for (let i = 0; i < 64; i++) out |= ((s >> BigInt(i)) & 1n) << BigInt(P[i]);
  return out;
}`;

const PRESENT = `
const S = table("c56b90ad3ef84712");
const P = count(64).map((i) => (i === 63 ? 63 : (16 * i) % 63));
${BOXES_AND_WIRES}
function schedule(key) {
  const K = new BigUint64Array(32);
  let k = key;
  for (let r = 0; r < 32; r++) {
    K[r] = k >> 16n;
    k = ((k << 61n) | (k >> 19n)) & ones(80);
    k = (k & ones(76)) | (BigInt(S[(k >> 76n) & 15n]) << 76n);
    k = k ^ (BigInt(r + 1) << 15n);
  }
  return K;
}
function encrypt(block, K) {
  let s = block;
  for (let r = 0; r < 31; r++) {
    s = (s ^ K[r]) & ones(64);
    s = boxes(s, S);
    s = wires(s, P);
  }
  s = (s ^ K[31]) & ones(64);
  return s;
}
function decrypt(block, K) {
  let s = block;
  for (let r = 31; r >= 1; r--) {
    s = (s ^ K[r]) & ones(64);
    s = wires(s, inverse(P));
    s = boxes(s, inverse(S));
  }
  s = (s ^ K[0]) & ones(64);
  return s;
}`;

const GIFT = `
const S = table("1a4c6f392db7508e");
const P = count(64).map((i) => 4 * (i >> 4) + 16 * ((3 * ((i % 16) >> 2) + (i % 4)) % 4) + (i % 4));
const C = [1];
while (C.length < 64) C.push((2 * C.at(-1)) % 64 + Number(C.at(-1) >> 5 === (C.at(-1) >> 4) % 2));
${rotations(16)}
${BOXES_AND_WIRES}
function schedule(key) {
  const K = count(29).fill([0, 0]);
  let k = split(key, Uint16Array, 8);
  for (let r = 0; r < 28; r++) {
    K[r] = [k[6], k[7]];
    k[6] = ror(k[6], 2);
    k[7] = ror(k[7], 12);
    k = k.map((_, i) => k[(i + 6) % 8]);
  }
  return K;
}
function addKey(s, [u, v]) {
  let mask = 0n;
  for (let i = 0; i < 16; i++) mask |= BigInt(2 * ((u >> i) & 1) + ((v >> i) & 1)) << BigInt(4 * i);
  return (s ^ mask) & ones(64);
}
function addConstant(s, c) {
  let mask = 1n << 63n;
  for (let i = 0; i < 6; i++) mask |= BigInt((c >> i) & 1) << BigInt(4 * i + 3);
  return (s ^ mask) & ones(64);
}
function encrypt(block, K) {
  let s = block;
  for (let r = 0; r < 28; r++) {
    s = boxes(s, S);
    s = wires(s, P);
    s = addKey(s, K[r]);
    s = addConstant(s, C[r]);
  }
  return s;
}
function decrypt(block, K) {
  let s = block;
  for (let r = 27; r >= 0; r--) {
    s = addConstant(s, C[r]);
    s = addKey(s, K[r]);
    s = wires(s, inverse(P));
    s = boxes(s, inverse(S));
  }
  return s;
}`;

const RECTANGLE = `
const S = table("65ca1e79b03d8f42");
const C = [1];
while (C.length < 32) C.push((2 * C.at(-1)) % 32 + Number(C.at(-1) >> 4 !== (C.at(-1) >> 2) % 2));
${rotations(16)}
function boxes(rows, S, columns) {
  for (let j = 0; j < columns; j++) {
    const y = S[count(4).reduce((x, i) => x + (((rows[i] >> j) & 1) << i), 0)];
    for (let i = 0; i < 4; i++) rows[i] = (rows[i] & ~(1 << j)) | (((y >> i) & 1) << j);
  }
}
function addKey(s, k) {
  for (let i = 0; i < 4; i++) s[i] = s[i] ^ k[i];
}
function schedule(key) {
  const K = count(27).fill([0, 0, 0, 0]);
  const k = split(key, Uint16Array, 5);
  for (let r = 0; r < 26; r++) {
    K[r] = k.slice(0, 4);
    boxes(k, S, 4);
    const old = k.slice();
    k[0] = rol(old[0], 8) ^ old[1];
    k[1] = old[2];
    k[2] = old[3];
    k[3] = rol(old[3], 12) ^ old[4];
    k[4] = old[0];
    k[0] = k[0] ^ C[r];
  }
  return K;
}
function encrypt(block, K) {
  let s = split(block, Uint16Array, 4);
  for (let r = 0; r < 25; r++) {
    addKey(s, K[r]);
    boxes(s, S, 16);
    s.set([rol(s[1], 1), rol(s[2], 12), rol(s[3], 13)], 1);
  }
  addKey(s, K[25]);
  return join(s);
}
function decrypt(block, K) {
  let s = split(block, Uint16Array, 4);
  for (let r = 25; r >= 1; r--) {
    addKey(s, K[r]);
    s.set([ror(s[1], 1), ror(s[2], 12), ror(s[3], 13)], 1);
    boxes(s, inverse(S), 16);
  }
  addKey(s, K[0]);
  return join(s);
}`;

const SPARX = `
${rotations(16)}
function box(s, at) {
  s[at] = ror(s[at], 7);
  s[at] = s[at] + s[at + 1];
  s[at + 1] = rol(s[at + 1], 2);
  s[at + 1] = s[at + 1] ^ s[at];
}
function unbox(s, at) {
  s[at + 1] = s[at + 1] ^ s[at];
  s[at + 1] = ror(s[at + 1], 2);
  s[at] = s[at] - s[at + 1];
  s[at] = rol(s[at], 7);
}
function mix(s) {
  const t = rol((s[0] ^ s[1]) & 65535, 8);
  s[2] = s[2] ^ s[0] ^ t;
  s[3] = s[3] ^ s[1] ^ t;
}
function addKey(s, at, k, from, n) {
  for (let i = 0; i < n; i++) s[at + i] = s[at + i] ^ k[from + i];
}
function schedule(key) {
  const K = count(18).fill(new Uint16Array(6));
  let k = split(key, Uint16Array, 8);
  for (let c = 0; c < 17; c++) {
    K[c] = k.slice(0, 6);
    box(k, 0);
    k[2] = k[2] + k[0];
    k[3] = k[3] + k[1];
    k[7] = k[7] + (c + 1);
    k = k.map((_, i) => k[(i + 6) % 8]);
  }
  return K;
}
function encrypt(block, K) {
  let s = split(block, Uint16Array, 4);
  for (let r = 0; r < 8; r++) {
    for (let b = 0; b < 2; b++) {
      for (let n = 0; n < 3; n++) {
        addKey(s, 2 * b, K[2 * r + b], 2 * n, 2);
        box(s, 2 * b);
      }
    }
    mix(s);
    s.set([s[2], s[3], s[0], s[1]]);
  }
  addKey(s, 0, K[16], 0, 4);
  return join(s);
}
function decrypt(block, K) {
  let s = split(block, Uint16Array, 4);
  addKey(s, 0, K[16], 0, 4);
  for (let r = 7; r >= 0; r--) {
    s.set([s[2], s[3], s[0], s[1]]);
    mix(s);
    for (let b = 0; b < 2; b++) {
      for (let n = 2; n >= 0; n--) {
        unbox(s, 2 * b);
        addKey(s, 2 * b, K[2 * r + b], 2 * n, 2);
      }
    }
  }
  return join(s);
}`;

const CHAM = `
${rotations(16)}
function schedule(key) {
  const K = new Uint16Array(16);
  const k = split(key, Uint16Array, 8);
  for (let i = 0; i < 8; i++) {
    const mix = (by) => k[i] ^ rol(k[i], 1) ^ rol(k[i], by);
    K[i] = mix(8);
    K[(i + 8) ^ 1] = mix(11);
  }
  return K;
}
function encrypt(block, K) {
  let s = split(block, Uint16Array, 4);
  for (let r = 0; r < 80; r++) {
    s[0] = s[0] ^ r;
    s[0] = s[0] + (rol(s[1], r % 2 ? 8 : 1) ^ K[r % 16]);
    s[0] = rol(s[0], r % 2 ? 1 : 8);
    s = s.map((_, i) => s[(i + 1) % 4]);
  }
  return join(s);
}
function decrypt(block, K) {
  let s = split(block, Uint16Array, 4);
  for (let r = 79; r >= 0; r--) {
    s = s.map((_, i) => s[(i + 3) % 4]);
    s[0] = ror(s[0], r % 2 ? 1 : 8);
    s[0] = s[0] - (rol(s[1], r % 2 ? 8 : 1) ^ K[r % 16]);
    s[0] = s[0] ^ r;
  }
  return join(s);
}`;

const SPECK = `
${rotations(32)}
function round(s, k) {
  s[0] = ror(s[0], 8);
  s[0] = s[0] + s[1];
  s[0] = s[0] ^ k;
  s[1] = rol(s[1], 3);
  s[1] = s[1] ^ s[0];
}
function schedule(key) {
  const K = new Uint32Array(28);
  const k = split(key, Uint32Array, 4);
  for (let r = 0; r < 27; r++) {
    K[r] = k[3];
    round(k.subarray(2), r);
    k.set([k[2], k[0], k[1]]);
  }
  return K;
}
function encrypt(block, K) {
  let s = split(block, Uint32Array, 2);
  for (let r = 0; r < 27; r++) {
    round(s, K[r]);
  }
  return join(s);
}
function decrypt(block, K) {
  let s = split(block, Uint32Array, 2);
  for (let r = 26; r >= 0; r--) {
    s[1] = s[1] ^ s[0];
    s[1] = ror(s[1], 3);
    s[0] = s[0] ^ K[r];
    s[0] = s[0] - s[1];
    s[0] = rol(s[0], 8);
  }
  return join(s);
}`;

const SIMON = `
const Z = table("11011011101011000110010111100000010010001010011100110100001111");
${rotations(32)}
const f = (x) => (rol(x, 1) & rol(x, 8)) ^ rol(x, 2);
function schedule(key) {
  const K = new Uint32Array(45);
  K.set(split(key, Uint32Array, 4).reverse());
  for (let i = 4; i < 44; i++) {
    let t = ror(K[i - 1], 3);
    t = t ^ K[i - 3];
    t = t ^ ror(t, 1);
    K[i] = ~K[i - 4] ^ t ^ Z[i - 4] ^ 3;
  }
  return K;
}
function encrypt(block, K) {
  let s = split(block, Uint32Array, 2);
  for (let r = 0; r < 44; r++) {
    s[1] = s[1] ^ f(s[0]);
    s[1] = s[1] ^ K[r];
    s.set([s[1], s[0]]);
  }
  return join(s);
}
function decrypt(block, K) {
  let s = split(block, Uint32Array, 2);
  for (let r = 43; r >= 0; r--) {
    s.set([s[1], s[0]]);
    s[1] = s[1] ^ K[r];
    s[1] = s[1] ^ f(s[0]);
  }
  return join(s);
}`;

const AES = `
function addKey(s, K, r) {
  for (let i = 0; i < 16; i++) s[i] = s[i] ^ K[16 * r + i];
}
function boxes(s, S) {
  for (let i = 0; i < 16; i++) s[i] = S[s[i]];
}
function shiftRows(s, way) {
  const old = s.slice();
  for (let i = 0; i < 16; i++) s[i] = old[(i + way * (i % 4)) % 16];
}
function mixColumns(s, [a, b, c, d]) {
  const old = s.slice();
  const at = (i, down) => old[i - (i % 4) + ((i + down) % 4)];
  for (let j = 0; j < 4; j++) {
    for (let i = 4 * j; i < 4 * j + 4; i++) {
      s[i] = times(at(i, 0), a) ^ times(at(i, 1), b) ^ times(at(i, 2), c) ^ times(at(i, 3), d);
    }
  }
}
function schedule(key) {
  const K = new Uint8Array(192);
  K.set(split(key, Uint8Array, 16));
  for (let i = 4; i < 44; i++) {
    let t = K.slice(4 * i - 4, 4 * i);
    if (i % 4 === 0) t = Uint8Array.of(t[1], t[2], t[3], t[0]);
    if (i % 4 === 0) t = t.map((x) => RIJNDAEL[x]);
    if (i % 4 === 0) t[0] = t[0] ^ count(i / 4 - 1).reduce(twice, 1);
    for (let j = 0; j < 4; j++) K[4 * i + j] = K[4 * i + j - 16] ^ t[j];
  }
  return K;
}
function encrypt(block, K) {
  let s = split(block, Uint8Array, 16);
  addKey(s, K, 0);
  for (let r = 1; r < 10; r++) {
    boxes(s, RIJNDAEL);
    shiftRows(s, 4);
    mixColumns(s, [2, 3, 1, 1]);
    addKey(s, K, r);
  }
  boxes(s, RIJNDAEL);
  shiftRows(s, 4);
  addKey(s, K, 10);
  return join(s);
}
function decrypt(block, K) {
  let s = split(block, Uint8Array, 16);
  addKey(s, K, 10);
  for (let r = 9; r >= 1; r--) {
    shiftRows(s, 12);
    boxes(s, inverse(RIJNDAEL));
    addKey(s, K, r);
    mixColumns(s, [14, 11, 13, 9]);
  }
  shiftRows(s, 12);
  boxes(s, inverse(RIJNDAEL));
  addKey(s, K, 0);
  return join(s);
}`;

export const SOURCES = {
  "present-80": PRESENT,
  "gift-64": GIFT,
  "rectangle-80": RECTANGLE,
  "sparx-64-128": SPARX,
  "cham-64-128": CHAM,
  "speck-64-128": SPECK,
  "simon-64-128": SIMON,
  "aes-128": AES,
};

const shared = ["count", "ones", "table", "inverse", "split", "join", "twice", "times", "RIJNDAEL"];
const values = new Function(`${SHARED} return [${shared}];`)();

/** The program's output for a seeded key and block, which it takes as the papers print them. */
export function runProgram(cipher: string, source: string, direction: string, seed = 1) {
  const { keyBits, blockBits } = getCipher(cipher);
  const random = seededRandom(seed);
  const [key, input] = [keyBits, blockBits].map((bits) => random.bytes(bits / 8));
  const body = `${source} return ${direction}(block, schedule(key));`;
  const numbers = [key, input].map((value) => BigInt(`0x${hex(value)}`));
  const output = new Function(...shared, "key", "block", body)(...values, ...numbers);
  return { key, input, observed: bytes(output.toString(16).padStart(blockBits / 4, "0")) };
}
