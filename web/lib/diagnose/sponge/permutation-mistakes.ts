/** Mistakes in the permutation: those that any cipher's steps allow, and those of Ascon's own. */
import { range } from "../../bits.ts";
import { asconP, WORD_BITS, WORDS } from "../../ciphers/ascon/description.ts";
import { shortened } from "../../engine/description.ts";
import { linearKernel } from "../../engine/linear.ts";
import { type About, type Change, within } from "../mistakes/mistake.ts";
import { reorderings } from "../mistakes/order.ts";
import { changeStep, sitesOf } from "../mistakes/sites.ts";
import { stepMistakes } from "../mistakes/steps.ts";
import { copiesOf, sboxMistakes, typos } from "../mistakes/tables.ts";
import { moving, permuting, setting } from "./changes.ts";
import { isHash, type Model, runModel, type Variant } from "./model.ts";

const [CONSTANT] = sitesOf(asconP, "add-constant");
const [SBOX] = sitesOf(asconP, "sbox");
const [DIFFUSION] = sitesOf(asconP, "diffuse");

/** The rarity of one wrong number. There are so many that they have a stage of the search. */
export const MISTYPED = 4;

/** Constant n of the twelve, and beyond them as the standard's table of sixteen goes on. */
const nth = (n: number): number => 16 * ((15 - n) & 15) + (n & 15);

function roundConstants(about: About, { inner }: Variant): void {
  const right =
    "The constants f0, e1, d2 … 4b go into the lowest byte of S2, and a permutation of fewer rounds takes the last of them: 8 rounds start at b4, and 6 at 96.";
  const add = about("round-counter", "constants", right);
  /** `n` is the number of the right constant, and `i` counts the rounds that are run from 0. */
  const runs = (did: string, value: (n: number, i: number) => number, rarity = 1): void => {
    const values = (rounds: number) => range(rounds).map((i) => value(12 - rounds + i, i) & 0xff);
    add(did, (p) => changeStep(CONSTANT, () => ({ values: values(p.rounds) }))(p), rarity);
  };
  const shifted = (by: number): Change =>
    changeStep(CONSTANT, ({ positions }) => ({ positions: positions.map((bit) => bit + by) }));
  if (inner.rounds < 12)
    runs("The short permutation takes the first constants, from f0.", (_, i) => nth(i), 0);
  const table = "The table of sixteen constants";
  runs(`${table}, which starts at 3c, is read from its start.`, (_, i) => nth(i - 4));
  runs(`${table} is read from 12 − rounds, and not from 16 − rounds.`, (n) => nth(n - 4));
  runs("Each round takes the next round's constant.", (n) => nth(n + 1));
  runs("Each round takes the constant of the round before.", (n) => nth(n - 1));
  runs("The constants come in reverse order.", (_, i) => nth(11 - i));
  runs("Every round takes the first round's constant.", (n, i) => nth(n - i), 2);
  runs("The two digits of each constant are swapped.", (n) => ~nth(n), 2);
  runs("No round constant is added.", () => 0);
  add("The constant goes into the highest byte of S2.", shifted(WORD_BITS - 8));
  for (const j of [0, 1, 3, 4])
    add(`The constant goes into S${j}.`, shifted(WORD_BITS * (2 - j)), 2);
}

function roundCounts(about: About<Model>, variant: Variant): void {
  const { inner, outer } = variant;
  const right = isHash(variant)
    ? `Every permutation of ${variant.name} has 12 rounds.`
    : `${variant.name} runs 12 rounds at the start and at the end, and ${inner.rounds} between blocks.`;
  const cutIn = (phase: string): Change<Model> =>
    moving(() => (move) => [
      move.kind === "permute" && move.phase === phase ? { ...move, permutation: inner } : move,
    ]);
  const add = about("round-count", "rounds", right);
  for (const rounds of [6, 8, 12].filter((each) => each !== inner.rounds))
    add(
      `There are ${rounds} rounds between blocks.`,
      setting({ inner: shortened(asconP, rounds) }),
      0,
    );
  if (inner !== outer) {
    add(`The first permutation has only ${inner.rounds} rounds.`, cutIn("start"));
    add(`The last permutation has only ${inner.rounds} rounds.`, cutIn("final"));
    add(`Every permutation has ${inner.rounds} rounds.`, setting({ outer: inner }));
  }
  const each = within(about, permuting)("round-count", "rounds", right);
  each("Each permutation leaves out its last round.", (p) => ({ ...p, rounds: p.rounds - 1 }));
  each("Each permutation leaves out its first round.", (p) => shortened(p, p.rounds - 1));
}

/** Target and source of the XORs before the ANDs, and of those after them. */
const XORS = { before: ["04", "43", "21"], after: ["10", "04", "32"] };

/** The table that the S-box's usual gates give, with a slip among them. */
function gates({ skips = "", inPlace = false, and = (a: number, b: number) => ~a & b }): Change {
  const table = range(32).map((value) => {
    const x = range(WORDS).map((j) => (value >> (4 - j)) & 1);
    const xor = (side: keyof typeof XORS): void => {
      for (const pair of XORS[side]) if (skips !== side + pair) x[+pair[0]] ^= x[+pair[1]];
    };
    xor("before");
    const old = inPlace ? x : [...x];
    for (let j = 0; j < WORDS; j++) x[j] ^= and(old[(j + 1) % WORDS], old[(j + 2) % WORDS]) & 1;
    xor("after");
    if (skips !== "not") x[2] ^= 1;
    return x.reduce((sum, bit) => 2 * sum + bit);
  });
  return changeStep(SBOX, () => ({ table }));
}

function sboxes(about: About): void {
  const right =
    "S0 ^= S4, S4 ^= S3, S2 ^= S1; then, all five from the old words, Sj ^= ~S(j+1) & S(j+2); then S1 ^= S0, S0 ^= S4, S3 ^= S2, S2 = ~S2.";
  const add = about("sbox", "entry 0", right);
  const did =
    "The S-box's five ANDs are done in place, so that the last two read words that have changed.";
  add(did, gates({ inPlace: true }), 0);
  add("The S-box's last step, S2 = ~S2, is missing.", gates({ skips: "not" }), 0);
  add("The S-box's ANDs lack their NOT.", gates({ and: (a, b) => a & b }));
  add("The NOT in the S-box's ANDs is on the wrong word.", gates({ and: (a, b) => a & ~b }));
  add("The NOT in the S-box covers the whole AND.", gates({ and: (a, b) => ~(a & b) }));
  for (const [side, pairs] of Object.entries(XORS)) {
    for (const [to, from] of pairs) {
      const change = gates({ skips: side + to + from });
      add(`S${to} ^= S${from}, ${side} the S-box's ANDs, is missing.`, change, 2);
    }
  }
  const [copy] = copiesOf(asconP, false);
  sboxMistakes(about, copy, false);
  for (const entry of range(32)) typos(about, { ...copy, rarity: MISTYPED }, entry, range(32));
}

function rotations(about: About): void {
  const own = DIFFUSION.step.rotations;
  const each = (change: (amounts: readonly number[], word: number) => readonly number[]): Change =>
    changeStep(DIFFUSION, () => ({ rotations: own.map(change) }));
  /** `to` says where a bit of a word goes under a faulty rotation, if anywhere. */
  const wired = (to: (column: number, by: number) => number): Change => {
    const images = range(DIFFUSION.bits).map((bit) => {
      const column = bit % WORD_BITS;
      const copies = own[WORDS - 1 - (bit - column) / WORD_BITS].map((by) => to(column, by));
      return [column, ...copies].filter((at) => at >= 0).map((at) => bit - column + at);
    });
    return changeStep(DIFFUSION, () => ({ vary: () => linearKernel(images, DIFFUSION.bits) }));
  };
  const amounts = own.map((pair) => `(${pair.join(", ")})`).join(", ");
  const right = `Each word becomes S ^ (S >>> a) ^ (S >>> b), both rotated to the right from the old 64-bit word, with (a, b) = ${amounts}.`;
  const add = about("rotation", "diffusion", right);
  const left = each((pair) => pair.map((by) => WORD_BITS - by));
  const chained = each(([a, b]) => [a, b, a + b]);
  const cancelled = each((pair) => [0, ...pair]);
  const shifted = wired((column, by) => column - by);
  const halved = wired((column, by) => (column & 32) | ((column - by) & 31));
  add("The words are rotated to the left.", left, 0);
  add("The second rotation is of the word as the first has changed it.", chained, 0);
  add("The word itself is left out of the XOR of its rotations.", cancelled);
  add("The words are shifted, and not rotated.", shifted);
  add("Each half of a word is rotated by itself, as 32 bits.", halved, 2);
  for (const [j, pair] of own.entries()) {
    const typo = about("rotation", "diffusion", `S${j} is rotated by ${pair.join(" and by ")}.`);
    for (const [i, old] of pair.entries()) {
      for (const by of range(WORD_BITS).filter((other) => other !== old)) {
        const change = each((it, word) => (word === j ? it.with(i, by) : it));
        typo(`S${j} is rotated by ${by} in the place of ${old}.`, change, MISTYPED);
      }
    }
  }
}

export function permutationMistakes(about: About<Model>, variant: Variant): void {
  const inEach = within(about, permuting);
  roundCounts(about, variant);
  roundConstants(inEach, variant);
  sboxes(inEach);
  rotations(inEach);
  reorderings(inEach, asconP, false);
  stepMistakes(inEach, asconP, false);
}

/** Many faults leave a word that is the same after every permutation, and so give the same output. */
export function staysAlive(model: Model): boolean {
  const states: bigint[] = [];
  runModel(model, (move) => void (move.kind === "permute" && states.push(move.output)));
  const changes = states.reduce((all, state) => all | (state ^ states[0]), 0n);
  return range(WORDS).every(
    (j) => BigInt.asUintN(WORD_BITS, changes >> BigInt(WORD_BITS * j)) > 0n,
  );
}
