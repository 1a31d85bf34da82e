/** Runs the operations on words as faulty code does, with other operators in the place of its own. */
import { range, rotateLeft } from "../../bits.ts";
import { inputsOf, type Term } from "../../engine/description.ts";
import { xorField } from "../../engine/limbs.ts";
import { operationsOf, type RunOperation, splitWords, termReader } from "../../engine/words.ts";
import type { Change } from "./mistake.ts";
import { changeStep, type SiteOf } from "./sites.ts";

type Operator = (a: number, b: number) => number;
export type Rotate = (value: number, by: number, bits: number) => number;

export const OPERATORS = {
  XOR: (a, b) => a ^ b,
  OR: (a, b) => a | b,
  AND: (a, b) => a & b,
  addition: (a, b) => a + b,
  subtraction: (a, b) => a - b,
  "a plain assignment": (_, b) => b,
} satisfies Record<string, Operator>;

const RIGHT = {
  add: OPERATORS.addition,
  subtract: OPERATORS.subtraction,
  xor: OPERATORS.XOR,
  and: OPERATORS.AND,
  /** Between the terms of an operand, and between the words of a term. */
  join: OPERATORS.XOR,
  gather: OPERATORS.XOR,
  rotate: rotateLeft as Rotate,
  /** It reads the words as the step found them. */
  stale: false,
  /** It moves words without a copy, starting from this side. */
  inPlace: "" as "" | "left" | "right",
  /** It works out t ⊕ (t rotated) through a variable t. See `turnOfSum`. */
  keepsSum: false,
};

export type Machine = Partial<typeof RIGHT>;

const shift: Rotate = (x, by) => (by > 0 ? x << by : x >>> -by);
const signed: Rotate = (x, by, bits) =>
  rotateLeft(x, by, bits) | (-((x >>> (bits - 1)) & 1) << (by & (bits - 1)));
const oneWay =
  (way: number, rotate: Rotate): Rotate =>
  (x, by, bits) =>
    (by * way > 0 ? rotate : rotateLeft)(x, by, bits);

/** A rotation left by n is `x << n | x >> (bits - n)`: these lose a half, or extend the sign. */
export const ROTATIONS: [how: string, rotate: Rotate, isPaired: boolean][] = [
  ["is a plain shift", shift, true],
  ["to the left is a plain shift", oneWay(1, shift), true],
  ["to the right is a plain shift", oneWay(-1, shift), true],
  ["shifts a signed word, whose sign spreads", signed, true],
  ["to the left shifts a signed word, whose sign spreads", oneWay(1, signed), false],
  ["to the right shifts a signed word, whose sign spreads", oneWay(-1, signed), false],
  ["is written for 16 bits", (x, by) => (x << (by & 15)) | (x >>> (16 - (by & 15))), true],
];

/** Where the later terms are the earlier ones rotated, as in SIMON's key schedule, the amount. */
export function turnOfSum(terms: readonly Term[]): number {
  const [a, b, c, d] = terms.filter((term) => term.kind === "words");
  if (!d || `${a.words} ${b.words}` !== `${c.words} ${d.words}`) return 0;
  const by = (c.rotate ?? 0) - (a.rotate ?? 0);
  return by === (d.rotate ?? 0) - (b.rotate ?? 0) ? by : 0;
}

/** The machine runs the step's operations of these numbers, or else all of them. */
export function runOn(site: SiteOf<"words">, faults: Machine, only?: number[]): Change {
  const size = site.step.wordBits;
  const [words, found, input] = range(3).map(() => new Int32Array(site.bits / size));
  const [mask, source] = [-1 >>> (32 - size), faults.stale ? found : words];
  const reader = (term: Term, machine: typeof RIGHT): Operator => {
    const { gather, rotate, and } = machine;
    if (term.kind === "words") {
      const { words: own, rotate: by } = term;
      return () => {
        let value = 0;
        for (let i = 0; i < own.length; i++) value = gather(value, source[own[i]]) & mask;
        return by ? rotate(value, by, size) : value;
      };
    }
    const [a, b] = inputsOf(term).map((each) => reader(each, machine));
    if (term.kind === "and") return (round, key) => and(a(round, key), b(round, key));
    if (term.kind !== "sbox") return termReader(term, size).bind(null, source);
    const lookUp = termReader({ ...term, inputs: [{ kind: "words", words: [0] }] }, size);
    return (round, key) => lookUp(input.fill(a(round, key) & mask), round, key);
  };
  const compile = (each: RunOperation, machine: typeof RIGHT): ((r: number, k: number) => void) => {
    const { rotate, join, inPlace } = machine;
    if (each.op === "move") {
      const turns = inPlace === "right" ? range(words.length).reverse() : range(words.length);
      return () => {
        for (let i = 0; i < words.length; i++) input[i] = words[i];
        for (const i of turns) words[i] = (inPlace ? words : input)[each.order[i]];
      };
    }
    const { word } = each;
    const terms = each.op === "rotate" ? [] : each.terms;
    const turn = machine.keepsSum && turnOfSum(terms);
    const [first, ...rest] = (turn ? terms.slice(0, 2) : terms).map((it) => reader(it, machine));
    const apply = each.op === "rotate" ? (x: number) => rotate(x, each.by, size) : machine[each.op];
    return (round, key) => {
      let operand = first?.(round, key);
      for (let i = 0; i < rest.length; i++) operand = join(operand, rest[i](round, key));
      if (turn) operand = join(operand, rotate(operand & mask, turn, size));
      words[word] = apply(words[word], operand) & mask;
    };
  };
  return changeStep(site, () => ({
    vary: (_, step, inverse) => {
      const own = operationsOf(step.kind === "words" ? step : site.step, inverse);
      const program = own.map((each, i) => {
        const isFaulty = only?.includes(inverse ? own.length - 1 - i : i) ?? true;
        return compile(each, isFaulty ? { ...RIGHT, ...faults } : RIGHT);
      });
      return (state, round, keys, keyAt) => {
        splitWords(state, words, size);
        if (faults.stale) found.set(words);
        for (let i = 0; i < program.length; i++)
          program[i](round, keyAt < keys.length ? keys[keyAt] : 0);
        for (let i = 0; i < state.length; i++) state[i] = 0;
        for (let i = 0; i < words.length; i++)
          xorField(state, site.bits - size * (i + 1), size, words[i]);
      };
    },
  }));
}
