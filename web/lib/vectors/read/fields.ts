/** The named values on one line: `KEY = 00…`, `- **Key:** 00…`, `Key 00 11…` or `k=… pt=… ct=…`. */
import { readLabel } from "./labels.ts";
import { hexWeight } from "./values.ts";

export interface Field {
  readonly name: string;
  readonly text: string;
}

const SIMPLE = /^\s*([a-z][\w ]{0,40}?) *[=:] */i;
/** What may show that a line has Markdown, an arrow or further names. */
const MARKS = [..."=:*_>"];
const BULLET = /^(?:[\s>*+•-]|\d{1,6}[.)]\s)+/;
const FIRST = /^["'`]?([^=:|\t,;]{1,70}?)["'`]?\s*(?::=|<=|=>|=|:(?!\d+\]))/;
/** A later name has one word, or two of which the first is not hex. */
const LATER =
  /(?<=[\s,;|({])((?:(?![\da-f]+ )[a-z_]\w{0,20} )?[a-z_]\w{0,30}(?: ?\([^()]{0,20}\))?) {0,20}(?:=|:(?![\da-f]{2}(?::|$)))/gi;
const UNMARKED =
  /^((?:[a-z][a-z_.-]{0,20} ){0,2}?[a-z][a-z_-]{0,20}\d?(?: ?\([^()]{0,20}\))?)\s+(?=(?:0x)?[\da-f]{2,}\b)/i;

export function readFields(line: string): Field[] {
  if (!/[=:g-z]/i.test(line)) return [];
  const simple = SIMPLE.exec(line);
  if (simple) {
    const rest = line.slice(simple[0].length);
    if (!MARKS.some((mark) => rest.includes(mark))) return [{ name: simple[1], text: rest }];
  }
  const text = line.replace(/\*\*|__(?=\w)|(?<=[\w:])__/g, "").replace(BULLET, "");
  const first = FIRST.exec(text);
  if (!first) return unmarkedFields(text);
  // In `PASS key=…` or `PRESENT-80 key: …` the words before the name may name the cipher.
  const fields: Field[] = [];
  const rest = text.slice(first[0].length);
  let [name, at] = [first[1].trim(), 0];
  for (const later of rest.matchAll(LATER)) {
    const label = readLabel(later[1]);
    if (!label.role && !label.setting && !label.counts && !label.aside) continue;
    fields.push({ name, text: rest.slice(at, later.index).replace(/[-=]>|→|[|({]\s*$/g, "") });
    [name, at] = [later[1], later.index + later[0].length];
  }
  return [...fields, { name, text: rest.slice(at) }];
}

/** Names with no colon after them, as a paper's appendix prints them. */
function unmarkedFields(text: string): Field[] {
  const fields: Field[] = [];
  for (let rest = text; rest; ) {
    const match = UNMARKED.exec(rest);
    if (!match || !readLabel(match[1]).role) return [];
    rest = rest.slice(match[0].length);
    const next = rest.search(/(?<=\s)(?=[a-f]*[g-z])[a-z]{2}/i);
    const hasMore = next > 0 && readLabel(UNMARKED.exec(rest.slice(next))?.[1] ?? "").role;
    const value = hasMore ? rest.slice(0, next) : rest;
    if (hexWeight(value) < 4 || /[\t|]/.test(value.trim())) return [];
    fields.push({ name: match[1], text: value });
    rest = rest.slice(value.length);
  }
  return fields;
}
