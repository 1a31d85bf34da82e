/** What a signal, or a column of a monitor, holds when the output is due. */
import { finalOf, isAtEnd } from "../../facts.ts";
import { repeats } from "../match/columns.ts";
import { informationIn } from "../match/lookup.ts";
import type { Entry } from "../match/place.ts";
import { namesResult } from "../read/printed.ts";
import { LONG_COLUMN, PORT_DEPTH } from "../thresholds.ts";
import {
  depth,
  type Held,
  isClocked,
  isOutput,
  labelOf,
  type Output,
  type Setting,
} from "./output.ts";

/** A port that takes another value when the states end, or that stays as it was. */
export function wrongPorts(setting: Setting, last: Entry | undefined, right: Output): Held[] {
  const { match, main, end } = setting;
  const { facts, tracked } = match;
  const final = finalOf(facts);
  const since = last?.cell.row.order ?? 0;
  const clocked = match.columns.filter(
    (column) => column.field.bits === final.bits && isClocked(column, match),
  );
  const named = clocked.filter((column) =>
    [labelOf({ column, cell: column.cells[0] }), ...(column.field.channel.aliases ?? [])].some(
      (name) => name.split(".").length <= PORT_DEPTH && namesResult(name, facts.direction),
    ),
  );
  const top = Math.min(...named.map(depth));
  const tick =
    main && main.cells.length > 2
      ? main.cells[main.cells.length - 1].row.order - main.cells[main.cells.length - 2].row.order
      : 1;
  const isReached = isAtEnd(facts, last?.fact);
  const isOver = isReached && end > since + 1;
  return clocked.flatMap((column): Held[] => {
    const { cells, anchors, changes } = column;
    const isNamed = named.includes(column) && depth(column) === top;
    const changed = cells.filter((cell, i) => !repeats(cell, cells[i - 1]));
    const held = changed[changed.length - 1];
    const current = changed.filter((_, i) => (changed[i + 1]?.row.order ?? Infinity) >= since);
    if (current.some((cell) => isOutput(setting, { column, cell }))) return [];
    if (tracked.has(column)) {
      // A state register may rest before the closing key, which is added on the way out.
      const isResting =
        facts.cipher.closing.length > 0 && last?.fact.index === facts.states.at(-2)?.index;
      const stands = isNamed
        ? !right.result || depth(right.result.column) > top
        : column === main &&
          held.row.time !== undefined &&
          right.shownAt === undefined &&
          !isResting;
      return stands && end > held.row.order + tick ? [{ column, cell: held }] : [];
    }
    const isInput = [...anchors].some(
      ([cell, parts]) =>
        informationIn(cell.value, final.bits) > 0 &&
        (right.result ||
          (cell.row.order < since && parts.some(({ fact }) => fact.kind !== "state"))),
    );
    if (!isNamed && (isInput || changes >= LONG_COLUMN || !(last || right.result))) return [];
    const late = changed.filter(({ row }, i) => (i > 0 || !last) && row.order >= since);
    const telling = late.find(({ value }) => informationIn(value, final.bits) > 0);
    if (right.result && !isNamed)
      return telling && depth(column) <= depth(right.result.column)
        ? [{ column, cell: telling }]
        : [];
    // Nobody prints a constant in every round, unless it is the difference of two columns.
    const beside = [...tracked].filter(({ field }) => field.channel === column.field.channel);
    const isDead = isReached && held.row.line && anchors.size === 0 && beside.length === 1;
    const isStuck = isDead || (isOver && (isNamed || held.unknown));
    const cell = telling ?? late[0] ?? (isStuck ? held : undefined);
    return cell ? [{ column, cell }] : [];
  });
}
