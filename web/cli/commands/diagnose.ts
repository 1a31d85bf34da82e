import type { Command } from "commander";
import { HASH_IDS } from "../../lib/ciphers/ascon/variants.ts";
import { parseBlock, parseKey } from "../../lib/ciphers/inputs.ts";
import {
  type Diagnosis,
  describeRun,
  describeSource,
  describeUnread,
} from "../../lib/diagnose/diagnosis.ts";
import { InputError } from "../../lib/errors.ts";
import { getAnyCipher, ivSized } from "../../lib/modes/options.ts";
import { decodeText } from "../../lib/text/decode.ts";
import { parseHex } from "../../lib/text/hex.ts";
import { readUserFile } from "../files.ts";
import { EXIT_WRONG, examples, printJson, printTable, showProgress } from "../output.ts";

const MOST_LISTED = 12;

interface Options {
  cipher: string;
  key?: string;
  message?: string;
  customization?: string;
  mode?: string;
  iv?: string;
  ad?: string;
  padding?: string;
  plaintext?: string;
  decrypt?: boolean;
  ciphertext?: string;
  observed?: string;
  log?: string;
  json?: boolean;
}

function inputOf({
  cipher,
  decrypt,
  message,
  plaintext = message,
  ciphertext,
}: Options): Uint8Array {
  const [name, hex] = decrypt
    ? ["ciphertext", ciphertext]
    : [HASH_IDS.includes(cipher) ? "message" : "plaintext", plaintext];
  if (decrypt && plaintext !== undefined) {
    throw new InputError(
      "plaintext",
      "with --decrypt, give --ciphertext, and your plaintext as --observed.",
    );
  }
  if (!decrypt && ciphertext !== undefined) {
    throw new InputError(
      "ciphertext",
      "add --decrypt; or, to check an encryption, give your ciphertext as --observed.",
    );
  }
  if (hex === undefined) {
    throw new InputError(name, `give --${name}, the input that your implementation was run on.`);
  }
  return parseHex(name, hex);
}

function printFirstWrong({ firstWrong, timescale, undecided }: Diagnosis): void {
  if (!firstWrong) return;
  const { round, step, bits, observed, correct, inferred } = firstWrong;
  const source = describeSource(firstWrong, timescale);
  console.log(
    `\n${undecided ? "Suspect" : "First wrong"}: round ${round}${step ? `, ${step}` : ""}${source && ` (${inferred ? "not printed; see " : ""}${source})`}`,
  );
  if (!observed || !correct) return;
  const rows = [
    [undecided ? "  printed" : inferred ? "  yours (inferred)" : "  yours", observed],
    ["  right", correct],
  ];
  printTable(bits.length > 0 ? [...rows, ["  wrong bits", bits.toReversed().join(" ")]] : rows);
}

function printList(title: string, items: readonly string[] = []): void {
  if (items.length > 0) console.log(`\n${title}`);
  for (const item of items.slice(0, MOST_LISTED)) console.log(`  ${item}`);
  if (items.length > MOST_LISTED)
    console.log(`  and ${items.length - MOST_LISTED} more, which --json lists`);
}

function print(diagnosis: Diagnosis): void {
  const { verdict, summary, explanations, pattern, tellApart, notes, next, expected } = diagnosis;
  console.log(`${verdict}: ${summary}`);
  explanations.forEach(({ causes, mistakes, firstAffected }, i) => {
    console.log(`\n${i + 1}. ${causes.join(" + ")}`);
    const rows = mistakes.flatMap(({ did, right }) => [
      ["   done", did],
      ["   right", right],
    ]);
    if (firstAffected)
      rows.push(["   from", `round ${firstAffected.round}, ${firstAffected.step}`]);
    printTable(rows);
  });
  printFirstWrong(diagnosis);
  if (pattern) console.log(`\n${pattern}`);
  if (tellApart) {
    console.log("\nTo tell them apart, run your implementation on:");
    printTable([
      ...(["key", "iv", "ad"] as const).flatMap((name) => {
        const label = name === "ad" && !tellApart.key ? "customization" : name;
        return tellApart[name] ? [[`  ${label}`, tellApart[name]]] : [];
      }),
      ["  input", tellApart.input],
      ["  right output", tellApart.correct],
      ...tellApart.outputs.map((output, i) => [`  output under ${i + 1}`, output]),
    ]);
  }
  const { runs, notUnderstood, timescale } = diagnosis;
  printList(
    "Runs in the log:",
    runs?.map((each) => describeRun(each, timescale)),
  );
  printList(
    "Not understood, and so not checked:",
    notUnderstood?.map((each) => describeUnread(each, timescale)),
  );
  if (verdict !== "correct") console.log(`\nThe right output is ${expected || "empty"}.`);
  for (const note of notes) console.log(`\nNote: ${note}`);
  if (next) console.log(`\nNext: ${next}`);
}

function secretsOf({ cipher: id, key, iv }: Options): { key?: Uint8Array; iv?: Uint8Array } {
  if (HASH_IDS.includes(id)) {
    if (key === undefined && iv === undefined) return {};
    throw new InputError("key", `${id} is a hash, and takes no key and no IV.`);
  }
  const cipher = getAnyCipher(id);
  if (key === undefined) throw new InputError("key", `give --key, which ${cipher.name} needs.`);
  return {
    key: parseKey(cipher, key),
    iv: iv === undefined ? undefined : parseBlock(ivSized(cipher), iv, "iv"),
  };
}

async function run(options: Options): Promise<void> {
  const { mode, padding, ad, customization, observed, log } = options;
  const request = {
    cipher: options.cipher,
    ...secretsOf(options),
    mode,
    padding,
    customization:
      customization === undefined ? undefined : parseHex("customization", customization),
    ad: ad === undefined ? undefined : parseHex("ad", ad),
    direction: options.decrypt ? "decrypt" : "encrypt",
    input: inputOf(options),
    observed,
  } as const;
  if (observed === undefined && log === undefined) {
    throw new InputError(
      "observed",
      "give your implementation's output as --observed, or its log as --log.",
    );
  }
  const text = log === undefined ? undefined : decodeText(log, await readUserFile(log));
  const { diagnose } = await import("../../lib/diagnose/index.ts");
  const diagnosis = await diagnose({
    ...request,
    log: text,
    onProgress: (fraction) =>
      showProgress(`Trying pairs of mistakes: ${Math.round(100 * fraction)}%`),
  });
  showProgress("");
  if (options.json) printJson(diagnosis);
  else print(diagnosis);
  if (diagnosis.verdict !== "correct") process.exitCode = EXIT_WRONG;
}

export function register(program: Command): void {
  program
    .command("diagnose")
    .description("say where an implementation first goes wrong, and why")
    .requiredOption("--cipher <id>", "the cipher or the hash; see `roundscope list`")
    .option("--key <hex>", "the key; a hash has none")
    .option("--mode <id>", "the mode of operation (default: ecb)")
    .option("--iv <hex>", "the IV, CTR's first counter or the nonce")
    .option("--ad <hex>", "the associated data of COFB or Ascon")
    .option("--padding <id>", "for ECB and CBC (default: none)")
    .option("--plaintext <hex>", "what your implementation encrypted")
    .option("--message <hex>", "what it hashed")
    .option("--customization <hex>", "for ascon-cxof128")
    .option("--decrypt", "diagnose a decryption")
    .option("--ciphertext <hex>", "with --decrypt, what your implementation decrypted")
    .option("--observed <hex>", "the output that it gave; leading zeros may be left out")
    .option("--log <file>", "what it printed on the way, or a VCD; - for standard input")
    .option("--json", "print one JSON object")
    .addHelpText(
      "after",
      examples(
        "diagnose --cipher present-80 --key 4afb79562078bfbfcff7 --plaintext 19e228376265a41b --observed dcfc339d45a49152",
        "diagnose --cipher present-80 --key 00112233445566778899 --plaintext 0123456789abcdef --log core.vcd",
        "diagnose --cipher ascon-aead128 --key 000102030405060708090a0b0c0d0e0f --iv 000102030405060708090a0b0c0d0e0f --plaintext 00 --observed bc18c3f4e39eca7222490d967c79bffc92",
      ),
    )
    .action(run);
}
