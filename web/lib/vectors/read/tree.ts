/** JSON and YAML, through their parsers, as one kind of tree that knows its lines. */
import { loadJsonc, loadYaml } from "#load-parsers";
import { InputError } from "../../errors.ts";
import { tooMany } from "./draft.ts";

export interface Node {
  readonly line: number;
  /** The name under which its object holds it; "" in a list. */
  readonly name: string;
  /** A scalar as it was written. */
  readonly text?: string;
  readonly isNumber?: boolean;
  readonly children?: Node[];
}

/** The tree is held whole, so this bounds the memory. */
const MAX_NODES = 5_000_000;
const MAX_DEPTH = 100;
/** The YAML parser takes about a second for this many characters. */
export const MAX_YAML = 1 << 20;

function malformed(file: string, line: number, format: string, what: string): InputError {
  return new InputError(file, `line ${line}: the ${format} is cut off or malformed (${what}).`);
}

/** Comments and closing commas are allowed, and so is one document on each line. */
export function parseJson(file: string, written: string): Node {
  const { printParseErrorCode, visit } = loadJsonc();
  const text = `[${written.replace(/(?<=[}\]])(?=[ \t]*\n+[{[])/g, ",")}\n]`;
  const root: Node = { line: 1, name: "", children: [] };
  const open = [root];
  let [name, count] = ["", 0];
  const add = (node: Node): void => {
    if (++count > MAX_NODES) throw tooMany(MAX_NODES, "values");
    open.at(-1)?.children?.push(node);
    name = "";
    if (node.children && open.push(node) > MAX_DEPTH)
      throw tooMany(MAX_DEPTH, "levels of brackets");
  };
  const begin = (_offset: number, _length: number, line: number): void =>
    add({ line: line + 1, name, children: [] });
  const end = (): void => void open.pop();
  visit(
    text,
    {
      onObjectBegin: begin,
      onArrayBegin: begin,
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(property) {
        name = property;
      },
      onLiteralValue(value, offset, length, line) {
        const isNumber = typeof value === "number";
        add({
          line: line + 1,
          name,
          text: isNumber ? text.slice(offset, offset + length) : String(value ?? ""),
          isNumber,
        });
      },
      onError(code, offset, _length, line) {
        const what = printParseErrorCode(code)
          .replace(/\B[A-Z]/g, " $&")
          .toLowerCase();
        const last = written.trimEnd().split("\n").length;
        throw malformed(
          file,
          Math.min(line + 1, last),
          "JSON",
          offset >= text.length - 1 ? "it ends too early" : what,
        );
      },
    },
    { allowTrailingComma: true },
  );
  return root;
}

/** Every scalar stays text, so that `00112233` keeps its zeros. */
export function parseYaml(file: string, text: string): Node {
  const { isAlias, isMap, isScalar, isSeq, LineCounter, parseAllDocuments } = loadYaml();
  const lineCounter = new LineCounter();
  const documents = parseAllDocuments(text, {
    lineCounter,
    schema: "failsafe",
    prettyErrors: false,
  });
  let count = 0;
  const children = documents.map((document) => {
    const [error] = document.errors;
    if (error) throw malformed(file, lineCounter.linePos(error.pos[0]).line, "YAML", error.message);
    const convert = (node: unknown, name: string, depth: number): Node => {
      if (++count > MAX_YAML || depth > MAX_DEPTH)
        throw tooMany(MAX_DEPTH, "levels, or aliases that multiply");
      if (isAlias(node)) return convert(node.resolve(document), name, depth + 1);
      const { line } = lineCounter.linePos((node as { range?: number[] })?.range?.[0] ?? 0);
      if (isSeq(node))
        return { line, name, children: node.items.map((item) => convert(item, "", depth + 1)) };
      if (!isMap(node)) return { line, name, text: isScalar(node) ? String(node.value ?? "") : "" };
      const fields = node.items.map(({ key, value }) => convert(value, String(key), depth + 1));
      return {
        line,
        name,
        children: fields.flatMap((field) => (field.name === "<<" && field.children) || field),
      };
    };
    return convert(document.contents, "", 0);
  });
  return { line: 1, name: "", children };
}
