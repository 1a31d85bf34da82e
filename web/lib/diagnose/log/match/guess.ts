/**
 * A mistake in the first rounds leaves no right values to show what a column prints. So its first
 * cells are tried in the place of each early value: a cell belongs there if it is nearly right, or
 * if going on from it leads to what the log shows next. Failing that, the order of printing decides.
 */
import { setBits } from "../../../bits.ts";
import { type Limbs, limbsToBigInt, readField, xorField } from "../../../engine/limbs.ts";
import { expandKey } from "../../../engine/schedule.ts";
import { type Fact, type Facts, factsOf, findFact, sameLimbs } from "../../facts.ts";
import type { Implementation } from "../../implementation.ts";
import type { Cell } from "../read/fields.ts";
import { namesKey } from "../read/printed.ts";
import {
  EARLY_ROUNDS,
  GUESS_BITS,
  GUESSED_CELLS,
  LONG_COLUMN,
  MAX_GUESSED_COLUMNS,
  SPARE_CELLS,
} from "../thresholds.ts";
import { type Column, repeats } from "./columns.ts";
import { informationIn, inView, type Lookup, type Part } from "./lookup.ts";
import { type Match, matchColumns } from "./match.ts";
import { holds, isKey } from "./place.ts";

function log2Choices(n: number, k: number): number {
  let sum = 0;
  for (let i = 0; i < k; i++) sum += Math.log2((n - i) / (i + 1));
  return sum;
}

/** In bits, how unlikely it is by chance that a value comes this near: in its bits, or in its words. */
export function nearness({ fact, from, bits }: Part, { view }: Column, cell: Cell): number {
  const value = inView(view, cell.value);
  const unknown = cell.unknown ? limbsToBigInt(inView(view, cell.unknown)) : 0n;
  const right = BigInt.asUintN(bits, limbsToBigInt(fact.value) >> BigInt(from));
  const wrong = setBits((right ^ limbsToBigInt(value)) | unknown);
  const words = new Set(wrong.map((bit) => bit >> 4)).size;
  const byBits = 2 * wrong.length < bits ? bits - log2Choices(bits, wrong.length) : 0;
  const likeness = Math.max(byBits, bits - 16 * words - log2Choices(bits / 16, words));
  return Math.max(0, likeness - (bits - informationIn(value, bits)));
}

function overwrite(state: Limbs, { from, bits }: Part, value: Limbs): void {
  for (let done = 0; done < bits; done += 16) {
    xorField(
      state,
      from + done,
      16,
      readField(state, from + done, 16) ^ readField(value, done, 16),
    );
  }
}

interface Guess {
  readonly column: Column;
  readonly cell: Cell;
  readonly part: Part;
}

/** For a cell in a place: the later cells of the log that follow from it. */
function follower(
  log: Lookup,
  model: Implementation,
  facts: Facts,
  columns: readonly Column[],
): (guess: Guess) => Guess[] {
  const keys = expandKey(model.cipher, model.key);
  const byField = new Map(columns.map((column) => [column.field, column]));
  return ({ column, cell, part }) => {
    if (cell.unknown) return [];
    const override = (lane: string, round: number, state: Limbs): void => {
      if (part.fact.round === round && part.fact.lane === lane)
        overwrite(state, part, inView(column.view, cell.value));
    };
    const options = { keys, rounds: EARLY_ROUNDS + 1, registers: false, override };
    const { states } = factsOf(model, facts.block, options);
    const found = new Map<Cell, Guess>();
    for (const later of states) {
      const fact = findFact(facts, later.lane, later.number) as Fact;
      if (fact.index <= part.fact.index || sameLimbs(later.value, fact.value)) continue;
      const [from, bits] = isKey(part.fact) ? [0, fact.bits] : [part.from, part.bits];
      for (const { reading, at } of log.find(later.value, from, bits) ?? []) {
        const [other, next] = [byField.get(reading.field), reading.field.cells[at]];
        if (other?.view !== reading.view || repeats(next, cell) || next.position < cell.position)
          continue;
        // The input leads to the right states, and zeros to the right keys: neither says anything.
        const isRight = other.anchors.get(next)?.some((own) => holds(own, later.value, from));
        if (!found.has(next) && !isRight && informationIn(next.value, bits) > bits / 2)
          found.set(next, { column: other, cell: next, part: { fact, from, bits } });
      }
    }
    return [...found.values()];
  };
}

/** Whether the log has one of a column's last values with the right closing key added. */
function endsWithKey(log: Lookup, { lanes }: Facts, { cells, view, field }: Column): boolean {
  const key = lanes.get("key")?.at(-1) as Fact;
  const keyed = ({ value }: Cell): Limbs =>
    inView(view, value).map((limb, i) => limb ^ key.value[i]);
  const isTelling = (value: Limbs): boolean => informationIn(value, key.bits) >= GUESS_BITS;
  const isKeyed = (cell: Cell): boolean =>
    [key.value, cell.value, keyed(cell)].every(isTelling) && !!log.find(keyed(cell), 0, key.bits);
  return key.bits === field.bits && cells.slice(-2).some(isKeyed);
}

/** What puts a column in its place: the values that it has, or only the order of printing. */
export type Footing = "values" | "order";

/** `footings` say how each column that starts wrong got its place. */
export function guess(
  log: Lookup,
  model: Implementation,
  first: Match,
): { match: Match; footings: Map<Column, Footing> } {
  const { facts, entries, tracked } = first;
  const { isWaveform } = log.printed;
  const columns = first.columns.map((column) => ({ ...column, anchors: new Map(column.anchors) }));
  const anchor = ({ column, cell, part }: Guess): void => {
    // A round's last step is its result too.
    const alike = facts.all.filter(({ index }) => index === part.fact.index);
    column.anchors.set(
      cell,
      alike.map((fact) => ({ ...part, fact })),
    );
  };
  const distance = ({ round }: Fact): number => Math.abs(round - facts.all[0].round);
  const wrong = entries.find(({ right, fact }) => !right && !isKey(fact))?.fact;
  const right = entries.filter(
    (entry) => entry.right && entry.fact.index < (wrong?.index ?? Infinity),
  );
  const states = right.filter(({ fact, bits }) => fact.kind === "state" && bits === fact.bits);
  const proven = states.at(-1)?.fact.index ?? 0;
  const inputs = right.filter(({ fact }) => fact.kind === "input");
  const loaded = inputs.find(({ column }) => column.changes >= LONG_COLUMN);
  const start = (states[0] ?? loaded ?? (isWaveform ? inputs[0] : undefined))?.cell.row.order ?? 0;
  const isRight = new Set(
    right.filter(({ fact }) => fact.kind !== "input").map(({ cell }) => cell),
  );
  const isLoad = (cell: Cell): boolean => inputs.some((input) => input.cell === cell);
  /** What the log has right is wrong in another column only if that is a second implementation. */
  const isOpen = (column: Column, fact: Fact): boolean =>
    fact.index > proven ||
    (entries.every((entry) => entry.right) &&
      (!isWaveform || column.cells.some(isLoad)) &&
      !isKey(fact));
  const opening = ({ cells }: Column): Cell[] =>
    cells.filter(
      (cell, i) =>
        !isRight.has(cell) &&
        !repeats(cell, cells[i - 1]) &&
        (cell.row.order >= start || !(isWaveform || cell.unknown)),
    );

  const follows = follower(log, model, facts, columns);
  const early = facts.all.filter(
    (fact) =>
      distance(fact) <= Math.min(EARLY_ROUNDS - 1, wrong ? distance(wrong) : Infinity) &&
      fact.lane !== "round" &&
      (fact.lane === "key" || fact.kind === "state"),
  );
  const suspects = columns
    .filter(({ changes }, i) => changes >= LONG_COLUMN - 1 || tracked.has(first.columns[i]))
    .slice(0, MAX_GUESSED_COLUMNS);
  const guessed = new Set<Cell>();
  const footings = new Map<Column, Footing>();
  for (const column of suspects) {
    const { bits } = column.field;
    const own = entries.filter((entry) => entry.column.field === column.field);
    const matches = own.filter((entry) => entry.right).length;
    // Its matches already show the one step that it prints.
    const isSettled = matches > 1 && own.every(({ fact }) => fact.lane === own[0].fact.lane);
    if (isSettled && (column.changes <= own.length + SPARE_CELLS || matches >= facts.cipher.rounds))
      continue;
    const parts = early
      .filter((fact) => isOpen(column, fact))
      .flatMap((fact) =>
        (fact.bits === bits ? [0] : fact.bits === 2 * bits ? [bits, 0] : []).map((from) => ({
          fact,
          from,
          bits,
        })),
      );
    const cells = opening(column).slice(0, GUESSED_CELLS);
    for (const cell of cells) {
      // Later cells are only tried to find the other steps, or halves, of a column that has several.
      if (column.changes <= 1.5 * facts.cipher.rounds && cells.some((each) => guessed.has(each)))
        break;
      if (guessed.has(cell)) continue;
      const trials = parts.map((part) => {
        const next = follows({ column, cell, part });
        const near =
          isLoad(cell) || holds(part, inView(column.view, cell.value))
            ? 0
            : nearness(part, column, cell);
        return {
          part,
          next,
          evidence: next.reduce(
            (sum, each) => sum + informationIn(each.cell.value, each.part.bits),
            near < GUESS_BITS / 3 ? 0 : near,
          ),
        };
      });
      const [best] = trials
        .filter(({ evidence }) => evidence >= GUESS_BITS)
        .sort(
          (a, b) =>
            distance(a.part.fact) - distance(b.part.fact) ||
            b.evidence - a.evidence ||
            b.part.fact.index - a.part.fact.index,
        );
      if (!best) continue;
      for (const each of [{ column, cell, part: best.part }, ...best.next]) {
        if (!guessed.has(each.cell)) anchor(each);
        guessed.add(each.cell);
        footings.set(each.column, "values");
      }
    }
  }

  const match = matchColumns(columns, facts);
  const strange = suspects.filter((column) => {
    const { bits } = column.field;
    const isFull = opening(column).some(({ value }) => informationIn(value, bits) > bits / 2);
    return !match.tracked.has(column) && bits === facts.cipher.blockBits && isFull;
  });
  const shown = new Set(
    match.entries.filter(({ column }) => match.tracked.has(column)).map(({ fact }) => fact.index),
  );
  const steps = facts.states.filter((fact) => distance(fact) === 0);
  const free = steps.filter(({ index }) => !shown.has(index));
  for (const column of strange) {
    const cell = opening(column).find((each) => !isLoad(each) && !each.unknown);
    const whole = findFact(facts, "round", steps[0].round) as Fact;
    const hasSteps =
      strange.length > 1 ||
      free.length < steps.length ||
      column.changes > 1.5 * facts.cipher.rounds;
    const isKeys = namesKey(column.field.channel.labels[column.field.slots[0]]);
    const key = facts.all.find(
      (fact) => fact.lane === "key" && fact.bits === column.field.bits && !shown.has(fact.index),
    );
    const fact =
      (isKeys && key && distance(key) === 0 ? key : undefined) ??
      (hasSteps && proven < whole.index && !column.cells.some(isLoad) ? free.shift() : undefined) ??
      whole;
    if (!cell || !isOpen(column, fact)) continue;
    anchor({ column, cell, part: { fact, from: 0, bits: fact.bits } });
    footings.set(column, endsWithKey(log, facts, column) ? "values" : "order");
  }
  return { match: matchColumns(columns, facts), footings };
}
