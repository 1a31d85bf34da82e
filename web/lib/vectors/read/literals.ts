/** Collects the literals of a text in any language. It knows how numbers are spelt, and no grammar. */
import { countOnes, range } from "../../bits.ts";
import { toHex } from "../../text/hex.ts";
import { tooMany, type Value } from "./draft.ts";
import { type Gap, gapOf, type Lead, NO_LEAD } from "./leads.ts";
import {
  hexWeight,
  isPlainHex,
  lineCounter,
  MAX_EXPANSION,
  readValue,
  sizedLiteral,
} from "./values.ts";

export interface Literal extends Value {
  readonly lead: Lead;
  /** Its place in a list of values of one size. */
  readonly rank: number;
  /** What else it may mean: binary or decimal digits, nibbles, wider words, or text. */
  readonly others?: readonly string[];
  /** It may serve in a vector, but is not missed if it does not: a zero, a mask, a table. */
  readonly minor: boolean;
  readonly isText?: boolean;
}

/** One number, string or word. Its label says "row" for a row of bytes, "-" if negative, or "quoted". */
interface Atom extends Value {
  readonly kind: "hex" | "bare" | "bytes" | "text" | "fill";
  readonly others?: readonly string[];
}

type Packed = Partial<Literal> & { hex: string };

/** Up to this many digits, an atom is a byte or a word of some longer value. */
const WORD_DIGITS = 8;
/** An unnamed array of more digits is one of the cipher's own tables. */
const TABLE_DIGITS = 64;
/** A value with no more different digits than this is a mask or a filler. */
const MASK_VARIETY = 3;
const MAX_LITERALS = 4_000_000;
const MAX_ELEMENTS = 4_000_000;

/** How values are spelt. Each pattern has one group, and the first that matches wins. */
const SPELLINGS = {
  // Large headers are little else than rows of bytes, so a row is taken at once.
  row: /(\b0x[\da-f]{2}(?:, ?0x[\da-f]{2}\b){3,999})/,
  escaped:
    /("(?:[^"\\\n]|\\[^x\n]){0,64}\\x(?:[^"\n]|(?<=[^\\]\\)["\n])*"?|'(?:[^'\\\n]|\\[^x\n]){0,64}\\x(?:[^'\n]|(?<=[^\\]\\)')*'?)/,
  ones: /(others\s*=>\s*'1'|\{\s*\d+\s*\{\s*1'b1\s*\}\s*\}|(?:\(\s*1\w*\s*<<\s*\d+\w*\s*\)|\b2\s*\*\*\s*\d+)\s*-\s*1\b|~0(?:u?l*)\b|(?<=[^=!<>]= ?)-1(?:u?l*)(?= ?;)|(?<==\s?)'1(?!'|\w)|\bu(?:int)?\d+(?:_|::)max\b)/,
  zeros:
    /(others\s*=>\s*'0'|\{\s*\d+\s*\{\s*1'b0\s*\}\s*\}|\b(?:bytes|bytearray|Uint8Array|alloc|zeros)\(\d+\)|\bzero(?=[,)])|new byte\[\d+\](?!\s*\{)|make\(\[\]byte, ?\d+\)|(?<==\s?)\{\s*\})/,
  copies: /\b(replicate \d\d? (?:0x[\da-f]{1,2}|\d{1,3})\b|repeat\(\d{1,3}\)\.take\(\d\d?\))/,
  empty: /(?<=[=:(] ?b?)(""|'')(?!["'])/,
  counting: /\brange\((\d\d?)\)/,
  set: /\bmemset\s*\((?=[^,;\n]{1,40},\s*(0|0x[\da-f]{1,2})\s*,)/,
  sized: /((?:\b\d{1,4} ?|(?<![\w'])(?='s?h|'\w+ ?[;,)}]))'s?[hbd] ?_?[\da-fxz]\w*(?![\w']))/,
  prefixed: /(?:\b0x|\b16[#r]|#x|&h)(\w+)/,
  text: /(?<=[\s(,=[{]b?["'])((?=[\da-f ]{0,15}[^\da-f "'])(?:[ !#-&(-[\]-~]{8}){1,2})(?=["'])/,
  message:
    /(?<=["'])(?<=(?:plain|text|msg|message|data|\b(?:pt|ad))\w{0,20}(?:\[\w*\])? ?[=:] ?b?.)(?=[^"'\n]*[g-wyz])([ !#-&(-[\]-~]{1,200})(?=["'])/,
  word: /(?<![\w.])(-?\d\w*|[a-f]\w*)(?!\w|\.\d)/,
};
type Spelling = keyof typeof SPELLINGS;
const ORDER = Object.keys(SPELLINGS) as Spelling[];
/** No value starts at white space or punctuation, which is most of a file; one glance passes over it. */
const START = /(?=[\w"'{(~#&-]|(?<=["']))/;
const ATOMS = new RegExp(
  `${START.source}(?:${ORDER.map((name) => SPELLINGS[name].source).join("|")})`,
  "gi",
);
const REPEAT = /^["'\])]{0,3} ?(?:\*|\.repeat\(|;(?= ?\w+\])) ?(\w+)|^\}\}/;
const SUFFIX = /(?:_?[ui](?:8|16|32|64|128)|u?l{0,2}|llu?|lu|n|uy)$/i;
const ESCAPES: Readonly<Record<string, number>> = { n: 10, r: 13, t: 9 };

const ofBinary = (bits: string): string =>
  bits.replace(/.{4}/g, (nibble) => Number.parseInt(nibble, 2).toString(16));
const ofText = (text: string): string => toHex(new TextEncoder().encode(text));

function unescaped(quoted: string): Pick<Value, "hex" | "problem"> {
  const body = quoted.slice(1, quoted.endsWith(quoted[0]) ? -1 : undefined).replace(/\\\n\s*/g, "");
  const [bad] = /\\x(?![\da-f]{2}|[\da-f](?:\\|$)).{0,2}/i.exec(body) ?? [];
  const hex = body.replace(
    /\\x([\da-f]{1,2})|\\([0-7]{1,3})|\\(.)|./gi,
    (plain, x, octal, other) => {
      const code = octal
        ? Number.parseInt(octal, 8)
        : (ESCAPES[other] ?? (other ?? plain).charCodeAt(0));
      return (x?.toLowerCase() ?? (code & 255).toString(16)).padStart(2, "0");
    },
  );
  return { hex, problem: bad && `${bad} is not a byte.` };
}

function atom(kind: Atom["kind"], hex: string, line: number, more?: Partial<Atom>): Atom {
  const label = more?.label ?? "";
  return {
    kind,
    hex,
    line,
    label,
    numeric: more?.numeric,
    problem: more?.problem,
    others: more?.others,
  };
}

function ofDigits(kind: "hex" | "bare", written: string, line: number, label: string): Atom[] {
  // Underscores part the groups of one value, or whole values in a word of a memory.
  const isSeveral = /^(?:[^_]{12,}_){1,5}(?:[^_]{12,})?$/.test(written);
  return (isSeveral ? written.split("_").filter(Boolean) : [written]).map((part) => {
    const { hex, problem } = readValue(part.replaceAll("_", ""), line, "");
    const others = [];
    if (/^(?:[01]{16}){2,8}$/.test(hex) && kind === "bare") others.push(ofBinary(hex));
    if (/^[1-9]\d{8,38}$/.test(hex) && kind === "bare") others.push(BigInt(hex).toString(16));
    return atom(kind, problem ? part : hex, line, {
      label,
      problem,
      others,
      numeric: kind === "hex",
    });
  });
}

function ofWord(word: string, line: number, isQuoted: boolean): Atom[] {
  const label = isQuoted ? "quoted" : word[0] === "-" ? "-" : "";
  if (word.length > WORD_DIGITS && isPlainHex(word) && /[a-f]/i.test(word))
    return [atom("bare", word.toLowerCase(), line, { label })];
  const bare = word
    .replace(/^-/, "")
    .replace(/(?<=^\d+)(?:_?[ui]\d+|u?l{1,2}|n|u)$|(?<=^\d[\da-f]+)h$/i, "");
  // A group of hex digits may start with 0b too, but has 4 or 8 of them.
  if (/^0b[01_]+$/.test(bare) && bare.length !== 4 && bare.length !== 8)
    return [atom("hex", BigInt(bare.replaceAll("_", "")).toString(16), line, { numeric: true })];
  const isMistyped = /^(?=.*\d)(?:[\da-fO]{4}){1,2}$/i.test(bare);
  const isMeant =
    /^[\da-f]+(_[\da-f]{4,})*$/i.test(bare) ||
    isMistyped ||
    (bare.length >= 12 && hexWeight(bare) >= 12);
  return isMeant ? ofDigits("bare", bare, line, label) : [];
}

function atomsOf(spelling: Exclude<Spelling, "word">, text: string, line: number): Atom[] {
  switch (spelling) {
    case "row":
      return [atom("hex", text.replace(/,? ?0x/gi, "").toLowerCase(), line, { label: "row" })];
    case "escaped": {
      const value = unescaped(text);
      return [atom("bytes", value.hex, line, value)];
    }
    case "ones":
    case "zeros":
      return [atom("fill", spelling === "ones" ? "ff" : "00", line)];
    case "set":
      return [atom("fill", Number(text).toString(16).padStart(2, "0"), line)];
    case "copies": {
      const numbers = (text.match(/\d\w*/g) ?? []).map(Number);
      const [count, byte] = text.endsWith(")") ? numbers.reverse() : numbers;
      return [atom("bytes", toHex(new Uint8Array(count).fill(byte)), line)];
    }
    case "empty":
      return [atom("text", "", line)];
    case "counting":
      return [atom("text", toHex(Uint8Array.from(range(Number(text)))), line)];
    case "sized": {
      const value = sizedLiteral(text, line, "");
      return [atom("hex", value?.hex || text.replace(/.*'.|_/g, ""), line, value)];
    }
    case "prefixed":
      return ofDigits("hex", text.replace(SUFFIX, ""), line, "");
    case "text":
    case "message":
      return hexWeight(text) >= 12
        ? ofDigits("bare", text, line, "")
        : [atom("text", ofText(text), line)];
  }
}

/** The elements of an array, or the groups of a printed value, as one value. */
function packed(atoms: readonly Atom[], isList: boolean): Packed {
  const broken = atoms.find(({ problem }) => problem)?.problem;
  const isDecimal = ({ kind, hex }: Atom): boolean =>
    isList && kind === "bare" && /^(0|[1-9]\d*)$/.test(hex);
  const inDecimal = atoms.every((atom) => atom.kind === "hex" || isDecimal(atom));
  const words = atoms.flatMap((atom) => {
    if (atom.label === "row") return atom.hex.match(/../g) ?? [];
    if (!inDecimal || atom.kind === "hex") return atom.hex;
    return (atom.label === "-" ? 256 - Number(atom.hex) : Number(atom.hex)).toString(16);
  });
  if (!inDecimal) return { hex: words.join(""), problem: broken };
  const longest = words.reduce((most, { length }) => Math.max(most, length), 0);
  const long = words.filter(({ length }) => length > 2);
  const isTypo = long.length === 1 && longest === 3 && words.length >= WORD_DIGITS;
  const at = (width: number): string => words.map((word) => word.padStart(width, "0")).join("");
  const [width, ...wider] = (longest === 6 ? [6, 8] : [2, 4, 8]).filter(
    (size) => size >= longest || size === 8,
  );
  const hex = at(isTypo ? 2 : width);
  const isShort = words.length <= TABLE_DIGITS / 2;
  const nibbles = isShort && /^(0.)+$/.test(hex) ? [hex.replace(/.(.)/g, "$1")] : [];
  const inTens =
    isShort && atoms.every(({ kind }) => kind === "bare")
      ? [atoms.map((atom) => atom.hex).join("")]
      : [];
  return {
    hex,
    numeric: /^0+$/.test(hex) || undefined,
    problem: broken ?? (isTypo ? `0x${long[0]} is too large for a byte.` : undefined),
    others: [...nibbles, ...(words.length <= WORD_DIGITS ? wider.map(at) : []), ...inTens],
    minor:
      hex.length > TABLE_DIGITS ||
      /^([0-3].)+$/.test(hex) ||
      (/^([0-7].)+$/.test(hex) && !atoms.some(({ kind }) => kind === "hex")),
  };
}

/** How the text between two atoms joins them: as a list, as groups of digits, or as one string. */
type Joint = "list" | "groups" | "string";

function jointOf(gap: Gap, before: Atom, after: Atom, opening: Gap, lead: Lead): Joint | undefined {
  const { link } = gap;
  if (!link || before.kind === "fill" || before.kind === "text" || after.kind === "text")
    return undefined;
  if (link === "comma" || (link === "index" && gap.lead?.name === lead.name)) return "list";
  if (before.kind === "bytes" ? /space|line|plus/.test(link) : link === "quotes") return "string";
  if (link === "line" && opening.quotes && before.hex.length > WORD_DIGITS) return "string";
  const isLike = before.hex.length === after.hex.length;
  const isWrapped = link === "line" && before.hex.length === 2 && (lead.role || opening.quotes);
  return link === "space" || (isLike && (link === "dash" || isWrapped)) ? "groups" : undefined;
}

function isMask(hex: string): boolean {
  let seen = 0;
  for (let i = Math.min(hex.length, TABLE_DIGITS) - 1; i >= 0; i--) {
    const code = hex.charCodeAt(i);
    seen |= 1 << ((code & 15) + (code >> 6) * 9);
  }
  return countOnes(seen) <= MASK_VARIETY;
}

const isName = ({ kind, hex, label }: Atom): boolean =>
  kind === "bare" && !label && /^[a-f]\d{3}$/.test(hex);
const isWord = ({ hex, label, kind }: Atom): boolean =>
  (hex.length <= WORD_DIGITS && kind !== "bytes" && kind !== "fill") || label === "row";

class Collector {
  readonly literals: Literal[] = [];
  #run: Atom[] = [];
  #joint: Joint | undefined;
  #lead = NO_LEAD;
  /** The text before the run. */
  #opening = gapOf("");

  add(atom: Atom, gap: Gap): void {
    const last = this.#run.at(-1);
    const joint = last && jointOf(gap, last, atom, this.#opening, this.#lead);
    if (last && joint === "string") {
      const problem = last.problem ?? atom.problem;
      this.#run[this.#run.length - 1] = { ...last, hex: last.hex + atom.hex, problem, others: [] };
      return;
    }
    if (joint && joint === (this.#joint ?? joint)) this.#joint = joint;
    else {
      this.flush(gap);
      this.#lead = gap.lead ?? this.#lead;
      this.#opening = gap;
    }
    if (this.#run.push(atom) > MAX_ELEMENTS) throw tooMany(MAX_ELEMENTS, "numbers in one list");
  }

  flush(after: Gap): void {
    const run = this.#run;
    const joint = this.#joint;
    const lead = this.#lead;
    const { opens } = this.#opening;
    this.#run = [];
    this.#joint = undefined;
    if (run.length === 0 || (joint === "list" && run.length > 3 && run.every(isName))) return;
    const isWhole = joint === "groups" || run.length >= 4 || (opens && !after.goesOn);
    if (run.length === 1 && run[0].label === "row") {
      const [row] = run;
      const { hex } = row;
      const minor = hex.length > TABLE_DIGITS;
      const isSmall = hex[0] === "0" && !minor && /^(0.)+$/.test(hex);
      this.#keep(row, isSmall ? packed(run, true) : { hex, numeric: /^0+$/.test(hex), minor });
    } else if (run.length > 1 && isWhole && run.every(isWord)) {
      // A row's number, or a word such as "a", may stand before the groups.
      const skip = Number(
        joint === "groups" && run.length > 2 && run[0].hex.length < run[1].hex.length,
      );
      const value = packed(run.slice(skip), joint === "list");
      if (value.hex.length >= WORD_DIGITS || lead.role) this.#keep(run[0], value);
    } else {
      const isBeside = !run.every(isWord);
      for (const atom of run) {
        const { kind, hex, label } = atom;
        if (hex.length >= WORD_DIGITS || kind === "fill" || kind === "bytes") {
          this.#keep(atom);
          continue;
        }
        const isNumber = kind === "bare" && /^(0|[1-9]\d{0,6})$/.test(hex);
        const isAssigned = lead.role && lead.isAssigned;
        const isShortValue =
          kind === "hex"
            ? lead.role || isBeside || hex.length >= 4
            : !isNumber && (isBeside || isAssigned) && /\d|ffff/.test(hex);
        if (hex === "" ? isAssigned && lead.role === "plaintext" : label === "quoted" && lead.role)
          this.#keep(atom);
        else if (isNumber && hex === "0" && (lead.role || isBeside || (opens && after.closes)))
          this.#keep(atom, { hex, numeric: true });
        else if (isNumber && isAssigned)
          this.#keep(atom, { hex: Number(hex).toString(16), numeric: true, others: [hex] });
        else if (isShortValue) this.#keep(atom);
      }
    }
  }

  #keep(atom: Atom, { hex, minor = false, problem, numeric, others }: Packed = atom): void {
    const lead = this.#lead;
    const isFill = atom.kind === "fill";
    const isSlight =
      hex.length < 12 ||
      (hex === "0123456789abcdef" && !lead.role) ||
      atom.kind === "text" ||
      isMask(hex);
    const last = this.literals.at(-1);
    const isListed =
      last?.lead === lead && (last.hex.length === hex.length || last.hex === "0" || hex === "0");
    const literal: Literal = {
      hex,
      line: atom.line,
      label: lead.label,
      numeric: numeric || isFill,
      fill: isFill ? hex : undefined,
      problem,
      lead,
      rank: isListed ? last.rank + 1 : 0,
      isText: atom.kind === "text",
      others: others?.length ? others : undefined,
      minor: lead.aside || isSlight || (minor && !/[a-z]{2}/i.test(lead.label)),
    };
    if (this.literals.push(literal) > MAX_LITERALS) throw tooMany(MAX_LITERALS, "values");
  }
}

/** `"ff" * 10`, `[0u8; 8]` and `{4{16'h0011}}`. One repeated byte stands for a value of any size. */
function repeated(atom: Atom, before: string, after: string): Atom {
  const repeat = REPEAT.exec(after);
  const times = repeat?.[1] ?? (repeat && /\{\s*(\d+)\s*\{$/.exec(before.slice(-12))?.[1]);
  if (!times || atom.problem || (atom.kind !== "bytes" && /^[ *]/.test(after))) return atom;
  const { hex } = atom;
  if (hex.length <= 2) {
    const byte = atom.kind === "bare" && !/^["']/.test(after) ? Number(hex).toString(16) : hex;
    return { ...atom, kind: "fill", hex: byte.padStart(2, /^["']/.test(after) ? byte : "0") };
  }
  return hex.length * Number(times) <= MAX_EXPANSION
    ? { ...atom, hex: hex.repeat(Number(times)), numeric: false }
    : atom;
}

/** Sizes, indices, delays, short names and a remark's counts are no values. */
function isFurniture(word: string, before: string, after: string): boolean {
  const near = before.slice(-3);
  const isIndex = /[\w\]] ?\[ ?$|\]\[$/.test(near) && /^ ?[\]:]/.test(after);
  const isName =
    /^(\s*(?:[=(.]|:\s|<=|:=|\[)|["']\s*:| ?[- ]?(?:bits?|bytes?|downto|to|ns)\b|'[(\w]|\{)/i.test(
      after,
    ) &&
    (!/['"]$/.test(near) || (/^["']:/.test(after) && word.length < 4));
  const isOperand = /(#|\w-|; |\* ?|to )$/i.test(near) && !/^[\da-f]{2}-$/i.test(near);
  const isCount = /^\d$/.test(word) && /(?:\/\/|#|--)(?:.*[g-z])? +$/i.test(before);
  return isIndex || isName || isOperand || isCount;
}

export function readLiterals(text: string): Literal[] {
  const collector = new Collector();
  const lineAt = lineCounter(text);
  let end = 0;
  for (const match of text.matchAll(ATOMS)) {
    const { index } = match;
    let group = 1;
    while (match[group] === undefined) group++;
    const spelling = ORDER[group - 1];
    const written = match[group];
    const next = index + match[0].length;
    const after = text.slice(next, next + 24);
    const isShort = spelling === "word" && written.length < WORD_DIGITS;
    if (isShort && isFurniture(written, text.slice(Math.max(0, index - 40), index), after))
      continue;
    const atoms =
      spelling === "word"
        ? ofWord(written, lineAt(index), /^["']/.test(after) && text[index - 1] === after[0])
        : atomsOf(spelling, written, lineAt(index));
    if (atoms.length === 0) continue;
    let gap =
      spelling === "set"
        ? `;${text.slice(next, text.indexOf(",", next))}=`
        : text.slice(end, index);
    for (const each of atoms) {
      collector.add(repeated(each, gap, after), gapOf(gap));
      gap = "_";
    }
    end = next;
  }
  collector.flush(gapOf(text.slice(end, end + 80)));
  return collector.literals;
}
