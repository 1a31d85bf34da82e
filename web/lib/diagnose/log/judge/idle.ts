/** The values that stand in a place of the trace, and differ from it, for a harmless reason. */
import { limbsToBigInt } from "../../../engine/limbs.ts";
import { MARGIN_BITS } from "../../explain.ts";
import { finalOf, runsBefore, sameLimbs } from "../../facts.ts";
import { worth } from "../match/columns.ts";
import { informationIn } from "../match/lookup.ts";
import type { Match } from "../match/match.ts";
import { type Entry, isKey } from "../match/place.ts";
import { DROPPED_BITS, LONG_COLUMN, SPARE_CELLS } from "../thresholds.ts";
import { isOutput, type Output, type Setting } from "./output.ts";

/** A line that was cut off, as on a serial port, has the first digits of the right value. */
export function isCutOff({ fact, bits, cell, column }: Omit<Entry, "from" | "right">): boolean {
  const digits = cell.row.tokens[cell.slot].replace("#", "");
  const lost = bits - 4 * digits.length;
  if (column.field.pieces > 1 || lost < DROPPED_BITS || cell.slot < cell.row.tokens.length - 1)
    return false;
  return (
    bits === fact.bits &&
    !cell.unknown &&
    informationIn(cell.value, bits) > 0 &&
    limbsToBigInt(fact.value) >> BigInt(lost) === limbsToBigInt(cell.value)
  );
}

/** Once the output shows, registers may go on to anything in the place of their last value. */
function isOverrun(
  entry: Entry,
  { entries, facts }: Match,
  { shownAt = Infinity }: Output,
): boolean {
  const { fact, cell, column } = entry;
  if (isKey(fact) && !cell.row.line && cell.position >= shownAt) return true;
  const isLast =
    fact.lane === "register"
      ? fact.round === facts.all.at(-1)?.round
      : fact.index === facts.states.at(-1)?.index;
  const before = column.cells[column.cells.indexOf(cell) - 1];
  if (!isLast || cell.row.order < Math.floor(shownAt) || (before?.row.order ?? 0) > shownAt)
    return false;
  // A second column of the very same values is a second implementation.
  const twins = entries.filter(
    (other) =>
      other.right &&
      other.column !== column &&
      other.fact.lane === fact.lane &&
      other.from === entry.from,
  );
  return cell.row.time !== undefined || twins.length < LONG_COLUMN;
}

/** A wire holds anything before its input or its round has come, or while another holds the key. */
function isIdleWire(
  { fact, column, cell }: Entry,
  { entries, facts }: Match,
  states: readonly Entry[],
): boolean {
  if (cell.row.time === undefined) return false;
  if (isKey(fact) && !states.some((state) => state.column === column)) {
    const isSame = (other: Entry): boolean =>
      other.bits === fact.bits && sameLimbs(other.fact.value, fact.value);
    return entries.some((other) => other.right && other.column !== column && isSame(other));
  }
  return [
    states.filter((state) => state.column !== column && state.fact.index < fact.index),
    states.filter((state) => !runsBefore(facts.direction, fact.round, state.fact.round)),
  ].some((due) => due.length > 0 && due.every((state) => state.cell.position > cell.position));
}

/** A signal that has its step right in the other rounds is not idle while this round's values change. */
function isDue({ fact, cell, column }: Entry, { entries, facts }: Match): boolean {
  const right = entries.filter(
    (other) => other.right && cell.row.time !== undefined && !cell.unknown,
  );
  const beside = right.filter(
    (other) => other.cell.row.time === cell.row.time && other.fact.round === fact.round,
  );
  const own = right.filter((other) => other.column === column && other.fact.step === fact.step);
  return beside.length > 1 && own.length >= facts.cipher.rounds - 2;
}

/**
 * Against a right output, only a column that clearly follows the rounds is a witness: not a port,
 * a word of a serial core, or a line that goes on into the next run.
 */
function isPort({ column, cell }: Entry, match: Match, right: Output): boolean {
  const { facts } = match;
  const own = match.entries.filter((entry) => entry.column === column);
  const handsOver = own.some(
    (entry) =>
      entry.right &&
      entry.fact.index === finalOf(facts).index &&
      worth(entry.cell, entry.bits, facts) >= MARGIN_BITS,
  );
  if (right.shownAt === undefined && !handsOver) return false;
  const position = right.result?.cell.position ?? Infinity;
  if (
    cell.position > position &&
    own[0].cell.position < position &&
    column !== right.result?.column
  )
    return true;
  if (cell.row.line && column.changes >= column.cells.length / 2) return false;
  // Under a key of equal words the round keys may all be the same, and then their number tells.
  const rightKeys = own.filter((entry) => entry.right && isKey(entry.fact));
  if (cell.row.line && !cell.unknown && 2 * rightKeys.length > facts.cipher.rounds) return false;
  const telling = own.filter((entry) => entry.right && worth(entry.cell, entry.bits, facts) > 0);
  const isCore =
    own[0].fact.kind === "input" &&
    own[0].right &&
    telling.some(({ fact }) => fact.kind === "state");
  const isIdle =
    cell.position < (telling[0]?.cell.position ?? 0) &&
    informationIn(cell.value, column.field.bits) === 0;
  return (
    isIdle ||
    (!isCore &&
      (telling.length < Math.min(SPARE_CELLS, facts.cipher.rounds - 2) ||
        telling.length < own.length / 2))
  );
}

/** The entries that are right, and those that count as wrong. */
export function witnessesOf(setting: Setting, right: Output): Entry[] {
  const { match } = setting;
  const { facts, entries } = match;
  const states = entries.filter(
    (entry) =>
      entry.right &&
      entry.fact.kind === "state" &&
      worth(entry.cell, entry.bits, facts) >= MARGIN_BITS,
  );
  const isIdle = (entry: Entry): boolean =>
    (isIdleWire(entry, match, states) ||
      isOverrun(entry, match, right) ||
      isPort(entry, match, right)) &&
    !isDue(entry, match);
  const isRightAfterAll = (entry: Entry): boolean =>
    entry.fact.index === finalOf(facts).index ? isOutput(setting, entry) : isCutOff(entry);
  return entries.filter((entry) => entry.right || !(isIdle(entry) || isRightAfterAll(entry)));
}
