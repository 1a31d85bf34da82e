/** Mistakes in the order of the steps, and in what the loop of rounds holds. */
import { range } from "../../bits.ts";
import type { CipherDescription, Step } from "../../engine/description.ts";
import type { Varied } from "../../engine/kernels.ts";
import { type Kernel, limbCount } from "../../engine/limbs.ts";
import { keyedCipher } from "../../engine/run.ts";
import { expandKey } from "../../engine/schedule.ts";
import { seededRandom } from "../../random.ts";
import type { Implementation } from "../implementation.ts";
import { type About, type Change, RAREST, roundPeriod, together, UNPAIRED } from "./mistake.ts";
import { changeCipher, changeSteps, onCipher, sitesOf } from "./sites.ts";
import { wrapping } from "./steps.ts";

/** One step moved to another place, or all of them reversed. Steps that commute are not at fault. */
export function reorderings(about: About, cipher: CipherDescription, inSchedule: boolean): void {
  const steps = inSchedule ? cipher.schedule.update : cipher.round;
  const titles = new Map(steps.map(({ id, title }) => [id, `“${title}”`]));
  const ids = [...titles.keys()];
  const list = (all: string[]): string => all.map((each) => titles.get(each)).join(", ");
  const isUndone = !inSchedule && cipher.keyBits > 0;
  const right = `The order is ${list(ids)}${isUndone ? ", and decryption undoes them last first" : ""}.`;
  const [key, block] = [cipher.keyBits, cipher.blockBits].map((n) => seededRandom(n).bytes(n / 8));
  const outputOf = (changed: CipherDescription): string =>
    `${keyedCipher(changed, key).encrypt(block)}`;
  const seen = new Set([outputOf(cipher)]);
  const moves = ids.flatMap((id, from) =>
    range(ids.length).map((to) => ({ id, order: ids.toSpliced(from, 1).toSpliced(to, 0, id) })),
  );
  moves.sort((a, b) => Number(b.id === "add-constant") - Number(a.id === "add-constant"));
  for (const { id, order } of [...moves, { id: "", order: ids.toReversed() }]) {
    const change = changeSteps(inSchedule, (all) =>
      all.toSorted((a, b) => order.indexOf(a.id) - order.indexOf(b.id)),
    );
    if (seen.size === seen.add(outputOf(change(cipher))).size) continue;
    const did = `The steps of ${inSchedule ? "the key schedule" : "a round"} stand in the order ${list(order)}.`;
    if (inSchedule) about("key-schedule", "update order", right)(did, change, 2);
    else if (id === "add-constant") about("round-counter", "round order", right)(did, change, 3);
    else about("round-count", "round order", right)(did, change, RAREST);
  }
}

/** The update works on two words, and is handed them the other way round, as R(k, l) for R(l, k). */
function argumentMistakes(about: About, cipher: CipherDescription): void {
  const last = cipher.schedule.update.at(-1);
  const operations = sitesOf(cipher, "words", "schedule").flatMap(({ step }) => step.operations);
  const words = new Set(operations.flatMap((each) => (each.op === "rotate" ? [each.word] : [])));
  if (last?.kind !== "words" || words.size !== 2) return;
  const [a, b] = words;
  const order = range(cipher.keyBits / last.wordBits).map((i) => (words.has(i) ? a + b - i : i));
  const swap: Step = { ...last, operations: [{ op: "move", order }] };
  const change = changeSteps(true, (all) => [swap, ...all.toSpliced(-1, 0, swap)]);
  const did = `The key schedule's words ${a} and ${b} take each other's part.`;
  const right = `Counted from 0 at the left, word ${a} is rotated first, and then word ${b}.`;
  about("key-schedule", "update order", right)(did, change, RAREST);
}

export function stepOrderMistakes(about: About, cipher: CipherDescription): void {
  reorderings(about, cipher, false);
  reorderings(about, cipher, true);
  argumentMistakes(about, cipher);
}

/** A further step in each round: before step `at`, or if there is none, at the end. */
function inserting(
  id: string,
  at: number,
  kernel: (model: Implementation) => Kernel,
): Change<Implementation> {
  return (model) => {
    const step: Varied = { kind: "rotate", by: 0, id, title: id, vary: () => kernel(model) };
    return onCipher(changeCipher(({ round }) => ({ round: round.toSpliced(at, 0, step) })))(model);
  };
}

/** XORs in the key of the round that `pick` names, if it names one. */
const addingKey =
  (pick: (round: number, rounds: number) => number | false) =>
  ({ cipher, key }: Implementation): Kernel => {
    const { limbs, stride } = expandKey(cipher, key);
    return (state, round) => {
      const from = pick(round, cipher.rounds);
      for (let i = 0; from && i < stride; i++) state[i] ^= limbs[(from - 1) * stride + i];
    };
  };

/** A line that belongs before the loop of rounds, or after it, stands inside. */
export function loopMistakes(
  about: About<Implementation>,
  cipher: CipherDescription,
  undoes: boolean,
): void {
  const [start, end] = undoes ? [Infinity, 0] : [0, Infinity];
  const slips = (right: string, ...touches: string[]) =>
    about("round-count", ["round order", ...touches], right, RAREST);
  const restarts = slips("Each round goes on from the result of the one before.");
  const inside = slips("It is done once, after the loop.", "closing");
  const grouped = cipher.schedule.take.length === roundPeriod(cipher) ? roundPeriod(cipher) : 1;
  /** Before step `at`, each round that `isDue` gets the state that the first one had there. */
  const restarting = (at: number, isDue: (done: number) => boolean): Change<Implementation> =>
    inserting("restart", at, ({ cipher: { rounds, blockBits } }) => {
      const input = new Int32Array(limbCount(blockBits));
      return (state, round) => {
        const done = undoes ? rounds - round : round - 1;
        if (done === 0) input.set(state);
        if (isDue(done)) state.set(input);
      };
    });
  // The loop may be over groups of rounds, as over SPARX's steps.
  for (const every of new Set([1, grouped])) {
    const [each, rarity] = every === 1 ? ["round", RAREST] : ["step", UNPAIRED];
    const restart = restarting(start, (done) => done % every === 0);
    const again = `Each ${each} starts again from the input, so only the last one counts.`;
    restarts(again, restart, rarity);
    if (cipher.closing.length === 0) continue;
    const keyed = (isNext: boolean): Change<Implementation> => {
      const kernel = addingKey((round, rounds) => {
        const [done, final] = undoes ? [rounds + 1 - round, 1] : [round, rounds + 1];
        return done < rounds && done % every === 0 && (isNext ? round + Number(!undoes) : final);
      });
      return inserting("final key addition", end, kernel);
    };
    const did = `The final key addition is inside the loop: each ${each} ends with the`;
    if (every === 1) inside(`${did} next key, which the next round cancels.`, keyed(true));
    inside(`${did} final key.`, keyed(false), rarity);
  }

  // The loop may be written with the first key outside it, as AES's and most decryptions are.
  const [first, ...others] = sitesOf(cipher, undefined, "round");
  if (cipher.closing.length === 0 || first.step.kind !== "add-key") return;
  // A last round that differs stands outside it too.
  const apart = others.find(({ step }) => step.skipInLastRound);
  const butLast = restarting(undoes && apart ? apart.index : 1, (done) => done < cipher.rounds - 1);
  const did = "Each round but the last starts again from the input, with its first key added.";
  if (apart) restarts(did, butLast, UNPAIRED);
  const once = wrapping(first, (run) => (state, round, keys, keyAt) => {
    if (round === 1) run(state, round, keys, keyAt);
  });
  const opened = onCipher(once);
  const next = addingKey((round) => round + 1);
  for (const { index, step } of others) {
    const [side, other] = undoes ? ["after undoing", "before"] : ["before", "after"];
    slips(`It is added ${other} that.`)(
      `Each key but the first is added ${side} the step “${step.title}”.`,
      together(opened, inserting("key addition", index, next)),
      UNPAIRED,
    );
  }
}
