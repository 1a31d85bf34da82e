/** Accounts for every value of a run: it matches, it contradicts, or it is not understood. */
import { roundKeyBits } from "../../../engine/description.ts";
import { bytesToLimbs, limbsToBigInt } from "../../../engine/limbs.ts";
import { toHex } from "../../../text/hex.ts";
import { MARGIN_BITS } from "../../explain.ts";
import { type Facts, finalOf, runsBefore, sameLimbs } from "../../facts.ts";
import type { Implementation } from "../../implementation.ts";
import { runImplementation } from "../../run.ts";
import { type Column, repeats, type Span, worth } from "../match/columns.ts";
import { nearness } from "../match/guess.ts";
import { informationIn, type Lookup } from "../match/lookup.ts";
import type { Match } from "../match/match.ts";
import { type Entry, isKey } from "../match/place.ts";
import { DROPPED_BITS, GUESS_BITS, LONG_COLUMN, SPARE_CELLS } from "../thresholds.ts";
import { looseLines, wrongLine } from "./closing.ts";
import { type Held, isClocked, isOutput, type Output, rightOutput } from "./output.ts";
import { wrongPorts } from "./ports.ts";

export interface Account {
  readonly facts: Facts;
  readonly key: string;
  readonly match: Match;
  readonly main?: Column;
  /** In the order of execution. */
  readonly entries: readonly Entry[];
  readonly wrong: readonly Entry[];
  readonly output: Output;
  /** Values with no place, apart from those of an idle core. */
  readonly leftOver: readonly Held[];
  /** One of those that may well be a wrong state. */
  readonly doubt?: Held;
  /** The bits that agree, beyond what chance would give. */
  readonly score: number;
  /** Something is right that it takes the cipher, and not only its inputs, to know. */
  readonly isProven: boolean;
}

/** The output is the block cipher's own only for one block in ECB. */
export function isOneBlock({ mode, data, iv, padding }: Implementation): boolean {
  return mode.kind === "ecb" && data.length === iv.length && padding.scheme === "none";
}

export function isSound({ wrong, output, doubt }: Account): boolean {
  return wrong.length === 0 && !output.wrong && !output.isHeldBack && !doubt;
}

/** A line that was cut off, as on a serial port, has the first digits of the right value. */
function isCutOff({ fact, bits, cell, column }: Entry): boolean {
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

function leftOverOf(match: Match, entries: readonly Entry[], output: Output): Held[] {
  const placed = new Set([...entries, output.result, output.wrong].map((held) => held?.cell));
  const states = entries
    .filter(({ fact }) => fact.kind === "state")
    .map(({ cell }) => cell.row.order);
  const [first, last] = [
    Math.min(...states),
    Math.min(Math.max(...states), output.shownAt ?? Infinity),
  ];
  return match.columns.flatMap((column) => {
    const { cells, field, anchors } = column;
    const clocked = isClocked(column, match) && states.length > 0;
    // Addresses and times are as long as a word, and a list of them would hide what matters.
    const isWord =
      field.bits < match.facts.cipher.blockBits &&
      (column.changes < LONG_COLUMN || (field.bits < 32 && field.pieces > 1));
    if (isWord && !match.tracked.has(column)) return [];
    const own = entries.filter((entry) => entry.column === column);
    const start =
      clocked && own.length > 0 ? Math.min(...own.map(({ cell }) => cell.row.order)) : 0;
    // Without an output, a state beside the last one that we know may be a step too many.
    const isSurplus =
      output.shownAt === undefined &&
      own.some(({ fact, cell }) => fact.kind === "state" && cell.row.line);
    return cells
      .filter((cell, i) => !placed.has(cell) && !anchors.has(cell) && !repeats(cell, cells[i - 1]))
      .filter(({ row, value }) => {
        const isIdle =
          row.order < Math.max(first, start) || (clocked && row.order >= last + Number(isSurplus));
        return informationIn(value, field.bits) > 0 ? !(clocked && isIdle) : !(clocked || isIdle);
      })
      .map((cell) => ({ column, cell }));
  });
}

/**
 * A value among the right ones of its column, or a whole column of blocks beside them, may be wrong.
 * A right result vouches for steps that we do not know, and a dump always has such signals. It does
 * not vouch for a column on the states' own lines, which may be a second implementation.
 */
function doubtOf(
  match: Match,
  entries: readonly Entry[],
  leftOver: readonly Held[],
  { result, shownAt }: Output,
  main?: Column,
): Held | undefined {
  const { cipher, all } = match.facts;
  for (const column of new Set(leftOver.map((held) => held.column))) {
    const own = entries.filter((entry) => entry.column === column);
    const left = leftOver.filter((held) => held.column === column);
    const isSignal = column.cells[0].row.time !== undefined;
    const isBeside = !isSignal && column.field.channel === main?.field.channel;
    if (match.tracked.has(column)) {
      const positions = own.map(({ cell }) => cell.position);
      const inner = left.filter(
        ({ cell }) =>
          cell.position > Math.min(...positions) && cell.position < Math.max(...positions),
      );
      if (inner.length > 0 && !isSignal && (!result || inner.length < LONG_COLUMN)) return inner[0];
      // With no output to vouch for it: a step too many, or keys that are all one place out.
      const lane = match.facts.lanes.get(own[0]?.fact.lane) ?? [];
      const surplus = left.find(
        ({ cell }) =>
          cell.position > Math.max(...positions) &&
          !match.entries.some((entry) => entry.cell === cell),
      );
      if (
        surplus &&
        !isSignal &&
        shownAt === undefined &&
        (own[0]?.fact.kind === "state" || own.length < lane.length)
      )
        return surplus;
    } else if (
      isSignal &&
      left.length === 1 &&
      column.field.bits === roundKeyBits(cipher) &&
      column.anchors.has(column.cells[column.cells.indexOf(left[0].cell) - 1]) &&
      column.field.bits < cipher.keyBits &&
      column.field.bits < cipher.blockBits
    ) {
      // Under a key of equal words, the round key's signal should never change.
      return left[0];
    } else if (column.changes < LONG_COLUMN && !isSignal && main) {
      // A line of its own among the rounds, that nearly has one of their values, or has none at all.
      const { bits } = column.field;
      const isSpoilt = ({ cell }: Held): boolean =>
        cell.position > main.cells[0].position &&
        cell.position < (shownAt ?? Infinity) &&
        bits === cipher.blockBits &&
        (informationIn(cell.value, bits) === 0
          ? column.field.likeness > 1
          : all.some(
              (fact) =>
                fact.bits === bits && nearness({ fact, from: 0, bits }, column, cell) >= GUESS_BITS,
            ));
      if (left.some(isSpoilt)) return left.find(isSpoilt);
    } else if ((!result || isBeside) && left.length >= Math.min(LONG_COLUMN, cipher.rounds - 1)) {
      const isLoaded = own.some(({ fact }) => fact.kind === "input");
      if (
        !main
          ? 2 * column.field.bits >= cipher.blockBits
          : column.field.bits === cipher.blockBits &&
            (!isSignal || isLoaded) &&
            (!column.field.isList || left.length >= cipher.rounds / 2)
      )
        return left[0];
    }
  }
  return undefined;
}

/** A right state that is printed just before one of the round before it. */
function outOfTurn(
  entries: readonly Entry[],
  { direction }: Facts,
  main?: Column,
): Held | undefined {
  const own = entries
    .filter(
      ({ column, cell, right, fact, bits }) =>
        column === main &&
        cell.row.line &&
        right &&
        fact.kind === "state" &&
        informationIn(cell.value, bits) > 0,
    )
    .sort((a, b) => a.cell.position - b.cell.position);
  const back = direction === "encrypt" ? -1 : 1;
  return own.find(({ fact }, i) => own[i + 1]?.fact.round === fact.round + back);
}

export function accountOf(
  log: Lookup,
  span: Span,
  model: Implementation,
  match: Match,
  isWhole = isOneBlock(model),
): Account {
  const { facts, tracked } = match;
  const final = finalOf(facts);
  const counts = new Map<Column, number>();
  for (const { column, right, fact } of match.entries) {
    if (right && fact.kind === "state" && tracked.has(column))
      counts.set(column, (counts.get(column) ?? 0) + 1);
  }
  const main = [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
  const bytes = isWhole ? runImplementation(model)?.subarray(0, facts.block.length) : undefined;
  const written = bytes?.length === facts.block.length ? bytesToLimbs(bytes) : undefined;
  const end = Math.min(log.printed.lastOrder, span.to);
  const setting = { match, main, written, end, loose: written ? looseLines(log, match, end) : [] };
  const right = rightOutput(setting);

  /**
   * Against a right output, only a column that clearly follows the rounds is a witness: not a port,
   * a word of a serial core, or a line that goes on into the next run.
   */
  const isPort = ({ column, cell }: Entry): boolean => {
    const own = match.entries.filter((entry) => entry.column === column);
    const handsOver = own.some(
      (entry) =>
        entry.right &&
        entry.fact.index === final.index &&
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
  };
  const rightStates = match.entries.filter(
    ({ right, fact, cell, bits }) =>
      right && fact.kind === "state" && worth(cell, bits, facts) >= MARGIN_BITS,
  );
  const entries = match.entries.filter(
    (entry) =>
      entry.right ||
      !(
        isIdleWire(entry, match, rightStates) ||
        isOverrun(entry, match, right) ||
        isPort(entry) ||
        (entry.fact.index === final.index ? isOutput(setting, entry) : isCutOff(entry))
      ),
  );
  const last = entries.findLast(({ fact, column }) => fact.kind === "state" && tracked.has(column));
  const wrongOutput =
    written &&
    (wrongPorts(setting, last, right)[0] ??
      (log.printed.isWaveform ? undefined : wrongLine(setting, last, right)));
  const output = { ...right, wrong: wrongOutput };
  const leftOver = leftOverOf(match, entries, output).filter(
    ({ cell }) => !sameLimbs(cell.value, bytesToLimbs(model.key)),
  );

  let [score, proof] = [0, 0];
  for (const { right: isRight, cell, bits, fact } of entries) {
    if (!isRight) continue;
    const gain = worth(cell, bits, facts);
    // Of two traces that fit, the one whose first round was printed is the likelier.
    score += gain + Number(fact.kind === "key" && fact.number === 1);
    if (fact.kind === "state" || (fact.kind !== "input" && fact.number > 1)) proof += gain;
  }
  return {
    facts,
    key: toHex(model.key),
    match,
    main,
    entries: entries.filter(
      ({ cell }) => cell !== wrongOutput?.cell || tracked.has(wrongOutput.column),
    ),
    wrong: entries.filter((entry) => !entry.right),
    output,
    leftOver,
    doubt: doubtOf(match, entries, leftOver, output, main) ?? outOfTurn(entries, facts, main),
    score,
    isProven:
      proof >= MARGIN_BITS || (right.result !== undefined && entries[0]?.fact.kind === "input"),
  };
}
