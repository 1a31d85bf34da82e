/** The slips that students make, as edits of the text of their programs. */
import { hex } from "../known-answers.ts";
import { runProgram, SOURCES } from "./programs.ts";

/** Each kind of slip: a pattern, and what takes its place. */
const EDITS: Record<string, [RegExp, string | ((text: string) => string)][]> = {
  operator: [
    [/^.* \^ .*$/gm, (line) => line.replace(/ \^ (?!1\])/g, " | ")],
    [/^.* \^ .*$/gm, (line) => line.replace(/ \^ (?!1\])/g, " + ")],
    [/(?<=\] = [sk]\[\w+\]) [+-] /g, " ^ "],
    [/(?<=rol\(x, 1\)) & /g, " | "],
    [/ \| \((?:x|k) (?:>>>?|<<) (?:\(\d+ - by\)|19n)\)/g, ""],
    [/\(k & ones\(76\)\)/g, "k"],
    [/\(rows\[i\] & ~\(1 << j\)\)/g, "rows[i]"],
    [/let out = 0n/g, "let out = s"],
    [/(?<=s\[i\] )=(?= S\[| old\[)/g, "|="],
  ],
  width: [
    [/\(x >>> (?=by|\(32)/g, "(x >> "],
    [
      /\(\(s >> BigInt\(i\)\) & 1n\) << BigInt\(P\[i\]\)/g,
      "BigInt(Number((s >> BigInt(i)) & 1n) << P[i]) & ones(64)",
    ],
    [/BigInt\((S\[.*\])\) << BigInt\(4 \* i\)/g, "BigInt($1 << (4 * i)) & ones(64)"],
    [/return out;/g, "return out & ones(32);"],
    [/(?<=s \^ )(?:K\[r\]|mask)/g, "($& & ones(32))"],
    [/(?<=\] \^ )(?:K\[r\]|k)(?=;)/g, "($& & 65535)"],
    [/(?<=\] \^ )(?:k\[(?:from \+ )?i\]|K\[r % 16\])/g, "($& & 255)"],
    [/(?<=schedule\(key\) \{)/g, "key &= ones(64);"],
    [/(?<=crypt\(block, K\) \{)/g, "block &= ones(32);"],
    [/(?<=const ro[lr] = \(x, by\) => )(?=.*16 - by)/g, "(x = (x << 16) >> 16) && "],
  ],
  "loop bound": [
    [/(?<=for \(let \w = \w+; \w < )\w+/g, "$& - 1"],
    [/(?<=for \(let [ij] = )0/g, "1"],
    [/ >= (?=\d; \w--)/g, " > "],
  ],
  "in place": [
    [/(?<=const old = \w)\.slice\(\)/g, ""],
    [/(\w) = \1\.map\(\(_, i\) => (.*)\);/g, "for (const i of $1.keys()) $1[i] = $2;"],
    [
      /(\w)\.set\(\[([sk]\[\d\](?:, [sk]\[\d\])+)\]\);/g,
      "'$2'.split(', ').forEach((from, i) => { $1[i] = $1[from[2]]; });",
    ],
    [
      /out \|= (\(\(s >> BigInt\(i\)\) & 1n\)) << BigInt\(P\[i\]\);/g,
      "out = s = (s & ~(1n << BigInt(P[i]))) | ($1 << BigInt(P[i]));",
    ],
  ],
  "old value": [
    [/^( +([sk]) = .*;)\n +\2 = (.*);$/gm, "{ const was = $2; $1 $2 = ((s, k) => $3)(was, was); }"],
    [
      /^( +([sk])\[[\w +]+\] = .*;)\n +(\2\[[\w +]+\] = )(.*);$/gm,
      "{ const was = $2.slice(); $1 $3(($2) => $4)(was); }",
    ],
  ],
  order: [
    [/^( +(?!let|const|return|for|K\b)\w.*;)\n( +(?!let|const|return|for|K\b)\w.*;)$/gm, "$2\n$1"],
  ],
  "left out": [[/^ +(?!let|const|return|for|K\b)\w.*;$/gm, ""]],
  structure: [
    [/(?<=schedule\(key\) \{)/g, "key = 0n;"],
    [
      /(?<=let s = .*\n(?:.*\n)?) {2}for \(let r.*\{/g,
      "const first = s; $& s = first.slice?.() ?? first;",
    ],
    [/^ {2}\}\n( {2}(?:addKey\(s, .*|s = \(s \^ K.*))\n(?= {2}return)/gm, "$1 }\n"],
  ],
};

/** Every text that one edit makes of the cipher's program, if it changes the output. */
export function* slipsOf(cipher: string, direction: string) {
  const source = SOURCES[cipher];
  const outputOf = (text: string): string => hex(runProgram(cipher, text, direction).observed);
  const right = outputOf(source);
  for (const [kind, edits] of Object.entries(EDITS)) {
    for (const [pattern, replacement] of edits) {
      const next = new RegExp(pattern);
      for (let found = next.exec(source); found; found = next.exec(source)) {
        const here = new RegExp(pattern, pattern.flags.replace("g", "y"));
        here.lastIndex = found.index;
        next.lastIndex = found.index + 1;
        const text = source.replace(here, replacement);
        const [old, own] = [source, text].map((all) => all.split("\n"));
        const at = own.findIndex((line, i) => line !== old[i]);
        if (outputOf(text) !== right)
          yield {
            kind,
            name: `line ${at + 1}: ${own[at]?.trim() || `no ${old[at]?.trim()}`}`,
            text,
          };
      }
    }
  }
}
