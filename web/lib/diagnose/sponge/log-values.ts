/** Reads the hex values of a sponge's log, each with the words that stand before it. */
import { WORD_BITS, WORDS } from "../../ciphers/ascon/description.ts";
import { EXPECTED } from "../log/read/printed.ts";

export const WORD_DIGITS = WORD_BITS / 4;
/** A shorter number may be a count, an index or a time. */
export const LONG_DIGITS = 7;
export const MAX_LABEL = 80;

export interface Value {
  readonly line: number;
  readonly digits: string;
  /** The text since the value before it; or, if that has no letter, the label of that one. */
  readonly label: string;
  /** It follows a colon or an equals sign. */
  readonly isAssigned: boolean;
  /** Its label is one for the right answer, so that it proves nothing. */
  readonly isPromised: boolean;
}

export interface LogLine {
  readonly line: number;
  readonly text: string;
  /** The text with # in the place of each value. */
  readonly rest: string;
  /** The letters before its first separator or long value, which lines of one kind share. */
  readonly kind: string;
  readonly values: readonly Value[];
}

export const swapped = (hex: string): string => (hex.match(/../g) ?? []).reverse().join("");

/** A word or a state may have lost its leading zeros. */
export function wholeWords(digits: string): string {
  const missing = WORDS * WORD_DIGITS - digits.length;
  const length = missing > 0 && missing < 8 && missing % 2 ? WORDS * WORD_DIGITS : WORD_DIGITS;
  return digits.padStart(length, "0");
}

/** A short last piece of a message is dropped. */
export const wordsOf = (digits: string): string[] => wholeWords(digits).match(/.{16}/g) ?? [];

/** Numbers that are no values: in a terminal's colour, a name, a test's number or a duration. */
const NOISE =
  /.\[[\d;]+m|\bascon[\w.-]*|\btest \d{1,4}\b|(?:time\W{1,3})?\b[\d.]{1,12} ?(?:[mnu]?s|seconds|cycles)\b/g;
/** Bytes, or halves of words, in a row. */
const ROWS =
  /\b(?:0x)?[\da-f]{2}(?:(?:, ?| |:)(?:0x)?[\da-f]{2}\b){3,}|\b[\da-f]{8}[ _][\da-f]{8}\b/g;
/** Neither a name, such as `ad =`, nor an index, such as `[0] =`. */
const NUMBER = /\b(?![\da-f]{1,6}\]? *[:=])(?:0x|\d+'h)?([\da-f]+)(?:u?ll?)?\b/g;

/** Blank lines are left out. */
export function readLog(log: string): LogLine[] {
  let [label, pending] = ["", ""];
  return log.split("\n").flatMap((raw, i) => {
    const text = raw
      .toLowerCase()
      .replace(NOISE, "")
      .replace(ROWS, (row) => row.replace(/0x|[ ,:_]/g, ""))
      .trim();
    let end = 0;
    const values = [...text.matchAll(NUMBER)].map(({ 0: all, 1: digits, index }): Value => {
      const before = text.slice(Math.max(end, index - MAX_LABEL), index);
      const own = [before, pending].find((words) => /[a-z]/.test(words));
      [label, pending, end] = [own ?? label, "", index + all.length];
      const isAssigned = /[:=]/.test(before.trimEnd().slice(-2));
      return { line: i + 1, digits, label, isAssigned, isPromised: EXPECTED.test(label) };
    });
    if (values.length === 0 && text) pending = text.slice(-MAX_LABEL);
    const kind = text.split(/[:=]|[\da-f]{7}/, 1)[0].replace(/0x$|[^a-z]/g, "");
    return text ? [{ line: i + 1, text, rest: text.replace(NUMBER, "#"), kind, values }] : [];
  });
}
