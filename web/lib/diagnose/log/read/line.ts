/** Finds the numbers in one line of a log, and the words between them. */
import { toHex } from "../../../text/hex.ts";
import { MAX_LINE, RECORD_LENGTH, SHORT_LINE } from "../thresholds.ts";
import type { Line, Token } from "./printed.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what terminals send.
const TERMINAL_CODES = /\u001b\[[0-9;?]*[A-Za-z]|[^\u0008]\u0008|\u0000/g;
const PYTHON_BYTES = /\bb(['"])((?:\\.|(?!\1)[^\\]){2,200})\1/g;
const BASE64 =
  /(?<=[:=] ?b?["']?)(?:[a-z\d+/]{4}){1,16}(?:[a-z\d+/]{2}==|[a-z\d+/]{3}=)(?=["']?\s*$)/i;
/** A fraction, such as a time in seconds, is one word, and no value of a cipher. */
const WORD = /(?<![\w.])\d+\.\d+(?:e[-+]?\d+)?(?![\d.a-f])|\d+'s?[hbd]\w+|'h\w+|[\p{L}\p{N}_]+/giu;

/** Bytes that C has printed from a signed `char`: `74 ffffff9b 05`. */
const SIGNED_BYTES = /\b[\da-f]{2} ffffff[89a-f][\da-f]\b|\bffffff[89a-f][\da-f] [\da-f]{2}\b/i;

/** A word that comes four times in a line starts a record each time. */
const RECURRING = /(?<![\w'])([g-z][a-z]{2,11})\b(?:.*?\b\1\b){3}/i;

function pythonBytes(literal: string, _quote: string, body: string): string {
  if (!body.includes("\\x")) return literal;
  const named: Record<string, number> = { n: 10, r: 13, t: 9 };
  const codes = [...body.matchAll(/\\x(..)|\\(.)|./g)].map(([plain, hex, escaped]) =>
    hex ? Number.parseInt(hex, 16) : (named[escaped] ?? (escaped ?? plain).charCodeAt(0)),
  );
  return `0x${toHex(Uint8Array.from(codes))}`;
}

/** A label may end in `=` too, but it is in one case. */
function base64(text: string): string {
  if (!/.[A-Z]/.test(text) || !/[a-z]/.test(text)) return text;
  return `0x${toHex(Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)))}`;
}

/** A short word of hex letters may be a name, as in `x0`, `a=1` or the index of `k[3]`. */
function isName(word: string, before: string, after: string): boolean {
  if (after === '":' || after === "':") return true;
  // As in `add-key`.
  if (/^[a-f]+$/.test(word) && /^-[a-z]/.test(after) && word.length % 2 === 1) return true;
  if (word.length > 3) return false;
  if (/^[xz]\d+$/.test(word)) return true;
  if (/\w\[ ?$|\]\[$/.test(before) && after[0] === "]") return true;
  if (!/^[a-z]/.test(word)) return false;
  return word.length === 2
    ? /^(?:[=[]|: )/.test(after) && before.at(-1) !== ":"
    : /^(?: ?=|\[|:)/.test(after);
}

const unknowns = (digits: string): string => digits.replace(/[zu]/g, "x");

/** A word that says by its form that it is a number, and in which base. */
function markedToken(word: string): Token | undefined {
  if (/^(?:none|null|nil|undefined|nan)$/.test(word)) return "x";
  // A block that was held in a double.
  if (/^\d\.\d+e\+(?:0?[7-9]|[1-3]\d)$/.test(word)) return `@${BigInt(Number(word))}`;
  const hex = /^0x([0-9a-fx]+)(?:u?l{0,2}|n)$/.exec(word) ?? /^(\d[0-9a-f]+)h$/.exec(word);
  if (hex) return `#${hex[1]}`;
  const sized = /'s?([hbd])([0-9a-fxz]+)$/.exec(word);
  return sized ? { h: "#", b: "%", d: "@" }[sized[1]] + unknowns(sized[2]) : undefined;
}

function tokenOf(text: string, line: string, at: number): Token | undefined {
  // No number has these letters, and most labels do.
  if (/[gjkmp-rtvwy]/i.test(text)) return undefined;
  const word = text.toLowerCase().replaceAll("_", "");
  if (/^0b[01]{8,}$/.test(word)) return `%${word.slice(2)}`;
  const isHex = /^[0-9a-f]+$/.test(word);
  const marked = isHex ? undefined : markedToken(word);
  if (marked || !(isHex || /^[0-9a-fxz]+$|^[01uxz]{4,}$|^\d{6,}l$/.test(word))) return marked;
  const before = line.slice(Math.max(0, at - 3), at);
  if (isName(word, before, line.slice(at + text.length, at + text.length + 2))) return undefined;
  // As in `C 0x0`.
  if (at === 0 && /^[a-z]\W+\w+\s*$/i.test(line)) return undefined;
  const sign = /(?:^|[\s=:,;([{|])-$/.test(before) ? "-" : "";
  return sign + (isHex ? word : unknowns(word.replace(/l$/, "")));
}

/** The records of one line: itself, or if it is a whole log, each label with its numbers. */
export function recordsOf(raw: string, line: number, order: number): Line[] {
  let text = raw.slice(0, MAX_LINE).replace(TERMINAL_CODES, "");
  if (text.includes("\\x")) text = text.replace(PYTHON_BYTES, pythonBytes);
  if (/=["']?\s*$/.test(text)) text = text.replace(BASE64, base64);
  if (SIGNED_BYTES.test(text) && /(?:\b(?:ffffff)?[\da-f]{2}\b ?){8}/i.test(text))
    text = text.replace(/\bffffff(?=[89a-f][\da-f]\b)/gi, "");
  const isWhole = text.length > RECORD_LENGTH || (text.length > SHORT_LINE && RECURRING.test(text));
  const records: Line[] = [];
  const open = (own: string): void => {
    records.push({
      order: order + records.length,
      line,
      text: own,
      tokens: [],
      labels: [],
      names: "",
      tail: "",
    });
  };
  let [words, names, end] = ["", "", 0];
  for (let found = WORD.exec(text); found; found = WORD.exec(text)) {
    const { 0: word, index } = found;
    const token = tokenOf(word, text, index);
    if (token === undefined) {
      words += ` ${(/\d/.test(word) ? word.replace(/\d+/g, "") : word).toLowerCase()}`;
      names += word;
      continue;
    }
    if (records.length === 0 || (words && isWhole))
      open(isWhole ? text.slice(end, WORD.lastIndex) : text);
    const record = records[records.length - 1];
    record.tokens.push(token);
    record.labels.push(words.trim());
    record.names += names;
    words = names = "";
    end = WORD.lastIndex;
  }
  if (records.length === 0 || (words && records.length > 1)) open(text.slice(end));
  records[records.length - 1].tail = words;
  return records;
}
