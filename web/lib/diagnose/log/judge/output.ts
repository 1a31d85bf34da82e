/** Where a run shows the right output, and whether it hands it over as its result. */
import type { Limbs } from "../../../engine/limbs.ts";
import { MARGIN_BITS } from "../../explain.ts";
import { finalOf, isAtEnd, sameLimbs } from "../../facts.ts";
import { type Column, repeats, worth } from "../match/columns.ts";
import { informationIn, inView } from "../match/lookup.ts";
import type { Match } from "../match/match.ts";
import { isKey } from "../match/place.ts";
import type { Cell } from "../read/fields.ts";
import { labelAt } from "../read/printed.ts";
import { LATENCY, LONG_COLUMN, SPARE_CELLS } from "../thresholds.ts";

export interface Held {
  readonly column: Column;
  readonly cell: Cell;
  /** It stands where the output belongs, but its shape or its value suggests something else. */
  readonly isFaint?: boolean;
}

export interface Output {
  /** Where the right output first shows, if only as the last of the states. */
  readonly shownAt?: number;
  /** The right output, standing apart from the states. */
  readonly result?: Held;
  /** The dump goes on after the states, and the right output never reaches its outermost scope. */
  readonly isHeldBack?: boolean;
  readonly wrong?: Held;
}

export interface Setting {
  readonly match: Match;
  /** The column with most of the right states. */
  readonly main?: Column;
  /** The output as the code hands it over; undefined if a mode stands between it and the states. */
  readonly written?: Limbs;
  /** The last order of the run. */
  readonly end: number;
  /** The lines after the rounds that no column reads as a block, but that may hold one. */
  readonly loose: readonly Held[];
}

/** A signal, or a column of a monitor, has a value all the time, and not only when it is due. */
export function isClocked({ field, cells }: Column, { tracked }: Match): boolean {
  if (cells[0].row.time !== undefined) return true;
  return (
    cells.length >= LONG_COLUMN &&
    [...tracked].some((other) => other.field !== field && other.field.channel === field.channel)
  );
}

export const cellsOf = (column: Column): Held[] => column.cells.map((cell) => ({ column, cell }));
export const labelOf = ({ column, cell }: Held): string => labelAt(column.field.channel, cell.slot);

export const depth = ({ field }: Column): number =>
  field.channel.labels[field.slots[0]].split(".").length;

/** The blocks of a dump's outermost scope, down to where there is more than the input. */
function portsOf({ columns, facts }: Match): Column[] {
  const signals = columns.filter(
    ({ field, cells }) =>
      field.bits === facts.cipher.blockBits && field.pieces === 1 && !cells[0].row.line,
  );
  const [, top] = signals.map(depth).sort((a, b) => a - b);
  const ports = signals.filter((column) => depth(column) <= top);
  return ports.length < signals.length ? ports : [];
}

/** In an order that neither the states nor the input were printed in, the right bits are a wrong output. */
export function isOutput({ match, main, written }: Setting, { column, cell }: Held): boolean {
  const final = finalOf(match.facts);
  if (column.field.bits !== final.bits || cell.unknown || cell.overflow) return false;
  if (sameLimbs(cell.value, written ?? final.value)) return true;
  const model = main ?? match.entries.find(({ fact }) => fact.kind === "input")?.column;
  const isAlike =
    model?.field.form === column.field.form && sameLimbs(written ?? final.value, final.value);
  return isAlike && sameLimbs(inView(model.view, cell.value), final.value);
}

export function rightOutput(setting: Setting): Output {
  const { columns, entries, tracked, facts } = setting.match;
  const final = finalOf(facts);
  const placed = new Set(
    entries.filter(({ column, right }) => right && tracked.has(column)).map(({ cell }) => cell),
  );
  // An output of zeros is no output where it stands before the input or the states, as a key does.
  const isFlat = informationIn(final.value, final.bits) === 0;
  const start =
    entries.find(
      ({ fact, right, bits }) => right && !isKey(fact) && informationIn(fact.value, bits) > 0,
    )?.cell.row.line ?? 0;
  // Nor is one that the testbench knew before the core could: ahead of the states, or without the last.
  const telling = entries.filter(
    ({ fact, right, cell, bits }) =>
      right && fact.index < final.index && worth(cell, bits, facts) >= MARGIN_BITS,
  );
  const latest =
    telling.findLast(({ fact }) => fact.kind === "state") ??
    telling.findLast(({ fact, cell }) => isKey(fact) && fact.number > 1 && !cell.row.line);
  const due = entries.find(({ fact, right }) => right && fact.index === latest?.fact.index)?.cell;
  const isReached = isAtEnd(facts, latest?.fact);
  const isKnown = ({ position, row }: Cell): boolean =>
    due !== undefined &&
    (isReached ? position < due.position && !row.line : position <= due.position);
  const shown: Held[] = [...columns.flatMap(cellsOf), ...setting.loose]
    .filter((held) => isOutput(setting, held) && !isKnown(held.cell))
    .filter(({ cell }) => !(isFlat && (cell.row.line ?? 0) < start));
  const isPlain = sameLimbs(setting.written ?? final.value, final.value);
  const ends = entries.filter(({ fact, right }) => right && isPlain && fact.index === final.index);
  for (const isState of [true, false]) {
    const parts = ends.filter(
      ({ column, bits }) => tracked.has(column) === isState && (isState || bits < final.bits),
    );
    const bits = new Map(parts.map(({ from, bits }) => [from, bits]));
    const isWhole = [...bits.values()].reduce((sum, each) => sum + each, 0) >= final.bits;
    if (isWhole && !isKnown(parts[0].cell)) shown.push(parts[0]);
  }
  const isLast = ({ column, cell }: Held): boolean =>
    column.cells.filter(
      (each, i) => each.position > cell.position && !repeats(each, column.cells[i - 1]),
    ).length < SPARE_CELLS;
  const ports = portsOf(setting.match);
  const delivered = shown.filter(({ column }) => ports.length === 0 || ports.includes(column));
  const result = delivered.find(
    (held) =>
      (!placed.has(held.cell) || !tracked.has(held.column)) && (ports.length > 0 || isLast(held)),
  );
  // Before a last key of zeros, a state has the output's value without being it.
  const positions = shown
    .filter(({ cell }) => !placed.has(cell) || ends.some((end) => end.cell === cell))
    .map(({ cell }) => cell.position);
  const shownAt = positions.length > 0 ? Math.min(...positions) : undefined;
  const doneAt = shownAt ?? (isReached ? due?.position : undefined) ?? Infinity;
  const isHeldBack =
    setting.written && ports.length > 0 && delivered.length === 0 && setting.end > doneAt + LATENCY;
  return { shownAt, result, isHeldBack };
}
