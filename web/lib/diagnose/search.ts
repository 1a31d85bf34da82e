/** Tries the catalogue's mistakes, singly and in pairs. */
import type { Implementation } from "./implementation.ts";
import {
  compatible,
  type Mistake,
  RAREST,
  remembered,
  sameList,
  UNPAIRED,
} from "./mistakes/mistake.ts";
import { type BlockRunner, KeyedVariant } from "./run.ts";

/** The runner is the block cipher with its key: the model says only what goes on around it. */
export type Test = (model: Implementation, runner: BlockRunner) => boolean;

/** Called now and then during a long search, with the share of it that is done. */
export type OnProgress = (fraction: number) => void;

interface Keyed {
  readonly model: Implementation;
  readonly keyed: KeyedVariant;
}

function sameKeys({ key, cipher }: Implementation, other: Implementation): boolean {
  const { schedule, rounds, closing } = other.cipher;
  // Without a final key of its own kind, a shorter cipher's keys are the first of a longer one's.
  const enough = schedule.closingTake ? cipher.rounds === rounds : cipher.rounds <= rounds;
  if (key !== other.key || !enough || cipher.closing.length > closing.length) return false;
  const own = cipher.schedule;
  return (
    own === schedule ||
    (own.take === schedule.take &&
      own.closingTake === schedule.closingTake &&
      own.updatesPerGroup === schedule.updatesPerGroup &&
      sameList(own.update, schedule.update))
  );
}

function sameRounds({ cipher }: Implementation, { cipher: other }: Implementation): boolean {
  const { rounds, round, closing } = cipher;
  return rounds === other.rounds && closing === other.closing && sameList(round, other.round);
}

/** Most candidates have the round keys of an earlier one, or its rounds, or both. */
function keyedLike(model: Implementation, earlier: readonly Keyed[]): KeyedVariant {
  let keys: KeyedVariant | undefined;
  let rounds: KeyedVariant | undefined;
  for (const { model: other, keyed } of earlier) {
    const hasKeys = sameKeys(model, other);
    const hasRounds = sameRounds(model, other);
    if (hasKeys && hasRounds) return keyed;
    if (hasKeys) keys = keyed;
    if (hasRounds) rounds = keyed;
  }
  return new KeyedVariant(model, keys?.keys, rounds?.compiled);
}

/** If the inputs hide nothing, a generic slip could only restate a usual mistake that fits. */
export function usualMistakes({ key, data }: Implementation, all: readonly Mistake[]): Mistake[] {
  const isVaried = [key, data].every(
    (bytes) => new Set(bytes).size > Math.min(bytes.length, 32) / 2,
  );
  return isVaried ? all.filter(({ rarity }) => rarity < RAREST) : [];
}

/** What a mistake changes, as a sum of these. */
const [KEYS, ROUNDS, SURROUNDINGS] = [1, 2, 4];

function reachOf({ rarity }: Mistake, model: Implementation, right: Implementation): number {
  const [own, usual] = [model.cipher, right.cipher];
  // The number of rounds bears on both, and a generic slip may read the keys for itself.
  const isWide = rarity >= RAREST || own.rounds !== usual.rounds || own.closing !== usual.closing;
  if (isWide) return KEYS | ROUNDS | SURROUNDINGS;
  const inner = (sameKeys(model, right) ? 0 : KEYS) | (sameRounds(model, right) ? 0 : ROUNDS);
  return own === usual ? inner | SURROUNDINGS : inner;
}

export class Search {
  readonly #single: (mistake: Mistake) => Keyed & { mistake: Mistake; reach: number };

  constructor(reference: Implementation) {
    const right = { model: reference, keyed: new KeyedVariant(reference) };
    this.#single = remembered((mistake: Mistake) => {
      const model = mistake.apply(reference);
      const reach = reachOf(mistake, model, reference);
      return { mistake, model, reach, keyed: keyedLike(model, [right]) };
    });
  }

  singles(mistakes: readonly Mistake[], test: Test): Mistake[][] {
    return mistakes
      .map(this.#single)
      .filter(({ model, keyed }) => test(model, keyed))
      .map((one) => [one.mistake]);
  }

  pairs(mistakes: readonly Mistake[], test: Test, onProgress?: OnProgress): Mistake[][] {
    const singles = mistakes.filter(({ rarity }) => rarity < UNPAIRED).map(this.#single);
    const found: Mistake[][] = [];
    // Several mistakes in a row misread the key alike, so their pairs with each other one share keys.
    const latest: Keyed[] = [...singles];
    singles.forEach((a, i) => {
      const isRekeyed = a.mistake.cause === "byte-order";
      for (let j = i + 1; j < singles.length; j++) {
        const b = singles[j];
        if (!compatible(a.mistake, b.mistake)) continue;
        // Most pairs change different parts, so that each mistake's own part serves as it is.
        if (!(a.reach & b.reach) && !(b.reach & SURROUNDINGS)) {
          const keys = a.reach & KEYS ? a : b;
          const rounds = a.reach & ROUNDS ? a : b;
          const keyed =
            a.reach === SURROUNDINGS
              ? b.keyed
              : new KeyedVariant(rounds.model, keys.keyed.keys, rounds.keyed.compiled);
          if (test(a.model, keyed)) found.push([a.mistake, b.mistake]);
          continue;
        }
        const model = b.mistake.apply(a.model);
        const keyed = keyedLike(model, [a, b, latest[j]]);
        if (keyed !== a.keyed && keyed !== b.keyed && isRekeyed) latest[j] = { model, keyed };
        if (test(model, keyed)) found.push([a.mistake, b.mistake]);
      }
      if (i % 8 === 0) onProgress?.(1 - (1 - i / singles.length) ** 2);
    });
    return found;
  }
}

export function countPairs(catalogue: readonly Mistake[]): number {
  let count = 0;
  catalogue.forEach((a, i) => {
    for (let j = 0; j < i; j++) if (compatible(a, catalogue[j])) count++;
  });
  return count;
}
