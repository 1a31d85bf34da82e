/** The diagnosis of Ascon's authenticated ciphers and hashes, from an output, a log or both. */
import { countOnes, equalBytes } from "../../bits.ts";
import { checkBytes } from "../../ciphers/inputs.ts";
import { DIRECTIONS } from "../../engine/description.ts";
import { InputError, oneOf, wholeNumber } from "../../errors.ts";
import { checkJob } from "../../modes/options.ts";
import { parseHex, toHex } from "../../text/hex.ts";
import { plural } from "../../text/quantities.ts";
import type { Diagnosis } from "../diagnosis.ts";
import { completed, type Found, inWords, undecided } from "../explain.ts";
import { checkInputSize, type DiagnoseOptions, MAX_INPUT_BYTES } from "../options.ts";
import { fromLog } from "./from-log.ts";
import { type Call, isHash, type Model, modelOf, runModel, type Variant } from "./model.ts";
import { explained, explainSponge, type Hunt, isLong, THOROUGH_BYTES, unseen } from "./search.ts";

/** A verdict rests on this many bytes at least, which thousands of guesses do not hit by chance. */
const PROOF_BYTES = 6;
const EMPTY = new Uint8Array(0);

function callOf(variant: Variant, options: DiagnoseOptions, observed?: Uint8Array): Call {
  const direction = oneOf("direction", options.direction ?? "encrypt", DIRECTIONS);
  const input = checkInputSize("input", checkBytes("input", options.input));
  const customization = checkBytes("customization", options.customization ?? EMPTY);
  const most = (isHash(variant) && variant.maxCustomizationBytes) || 0;
  if (customization.length > most) {
    const [limit, got] = [most ? `at most ${most} bytes` : "none", customization.length];
    throw new InputError(
      "customization",
      `${variant.name} takes ${limit}, got ${plural(got, "byte")}.`,
    );
  }
  if (!isHash(variant)) {
    const { key, iv, ad } = checkJob({ ...options, key: options.key as Uint8Array });
    const short = `the ciphertext ends in a tag of ${variant.tagBytes} bytes, and has only ${input.length}.`;
    if (direction === "decrypt" && input.length < variant.tagBytes)
      throw new InputError("input", short);
    return { direction, key, iv, ad: checkInputSize("ad", ad), input, length: 0 };
  }
  const surplus = (["key", "iv", "ad", "mode"] as const).find((name) => options[name]?.length);
  if (surplus) throw new InputError(surplus, `${variant.name} is a hash, and takes none.`);
  if (direction === "decrypt")
    throw new InputError("direction", `${variant.name} is a hash, and cannot be undone.`);
  const asked = (variant.extendable && observed?.length) || variant.outputBytes;
  const length = wholeNumber("observed", asked, 1, MAX_INPUT_BYTES);
  return { direction, key: EMPTY, iv: EMPTY, ad: customization, input, length };
}

const wrong = (summary: string, next: string): Found => ({ verdict: "unexplained", summary, next });

/** `plaintext` is what the ciphertext would give if its tag were ignored. */
function badTag(hunt: Hunt, plaintext: Uint8Array, observed: Uint8Array): Found {
  const fits = (model: Model): boolean => {
    const { output, refused } = runModel(model);
    return !refused && (observed.length === 0 || equalBytes(output, observed));
  };
  const isOpened = observed.length >= PROOF_BYTES && equalBytes(observed, plaintext);
  const found = explainSponge(hunt, fits, isOpened);
  if (found) {
    const made = found.mistakes.map(({ did }) => did).join(" ");
    const summary = `${hunt.reference.variant.name} refuses this ciphertext, and it is known what made it. ${made}`;
    return { verdict: "explained", summary, explanations: found.explanations };
  }
  const refusal = "The tag does not hold, so it is right to release nothing.";
  if (observed.length === 0) return { verdict: "correct", summary: refusal };
  const summary = "The tag does not hold, so nothing may be released.";
  if (!isOpened) return wrong(summary, "Check the key, the nonce and the associated data.");
  const did =
    "The plaintext came out all the same: the tag is not compared, or is worked out wrongly, or the buffer is not wiped.";
  const rule = "Compare the whole tag, and on a mismatch wipe the output and report the failure.";
  const explanation = inWords([{ cause: "tag", did, right: rule }]);
  return { verdict: "explained", summary: `${summary} ${did}`, explanations: [explanation] };
}

/** What the right start of a wrong output shows. */
function unexplained({ variant, call }: Model, output: Uint8Array, observed: Uint8Array): Found {
  const summary = "No known mistake gives your output.";
  const same = observed.findIndex((byte, i) => byte !== output[i]);
  const wrongBits = output.reduce((sum, byte, i) => sum + countOnes(byte ^ observed[i]), 0);
  const isWhole = observed.length === output.length && output.length >= 16;
  if (isWhole && wrongBits <= 6 && same < output.length - 1) {
    const pattern = `It is right but for ${plural(wrongBits, "bit")}, where a fault in the sponge would change half of what follows. Was it miscopied?`;
    return { verdict: "unexplained", summary, pattern };
  }
  const next = `Print the five words after each permutation, and give that log. Or run your code with \`roundscope test\`, or on the Code page.`;
  if (same < PROOF_BYTES) return wrong(summary, next);
  const sealed = !isHash(variant) && call.direction === "encrypt" && same >= call.input.length;
  const block = Math.floor(same / variant.rateBytes);
  const shown = sealed
    ? "The ciphertext is right and the tag is not: look at the last block, its padding and the finalisation."
    : `The first ${same} bytes are right: look at block ${block + 1} of the output, and at the permutation before it.`;
  // The first block comes out before any permutation has mixed the capacity into the rate.
  const isEarly =
    !isHash(variant) &&
    (sealed ? call.input.length : same - variant.rateBytes) <= variant.rateBytes;
  const pattern = isEarly
    ? `${shown} The domain separation, and the key that follows the first permutation, may not have shown sooner.`
    : shown;
  return { verdict: "located", summary, pattern, next };
}

function fromOutput(hunt: Hunt, expected: Uint8Array, observed: Uint8Array): Found {
  const { variant, call } = hunt.reference;
  const decrypts = call.direction === "decrypt";
  if (equalBytes(observed, expected)) {
    const few = `Your output is right, but ${plural(expected.length, "byte")} prove too little.`;
    if (expected.length < PROOF_BYTES) return undecided(few, "Try a longer one.");
    const unchecked =
      "A plaintext does not show whether the tag is checked. Change its last byte: nothing may then be released.";
    const notes = decrypts ? [unchecked] : unseen(hunt.reference, expected);
    return { verdict: "correct", summary: `Your output is that of ${variant.name}.`, notes };
  }
  if (observed.length === 0) {
    if (!decrypts) throw new InputError("observed", "it is empty.");
    const summary = "The tag holds, so this ciphertext must be accepted.";
    return wrong(summary, "Encrypt the right plaintext, and diagnose that.");
  }
  const same = observed.findIndex((byte, i) => byte !== expected[i]);
  const seals = !isHash(variant) && !decrypts;
  const isTag = seals && equalBytes(observed, expected.subarray(-variant.tagBytes));
  if (same < 0 || isTag) {
    const summary = `Your output is ${isTag ? "the right tag" : "the start of the right one"}, but has only ${observed.length} of its ${expected.length} bytes.`;
    return wrong(
      summary,
      seals ? "Give the ciphertext and then the whole tag." : "Give all of it.",
    );
  }
  if (observed.length - same < PROOF_BYTES) {
    const summary = `Your output is wrong from byte ${same + 1} on, and too little of it follows to tell why.`;
    return wrong(summary, "Check that it was copied rightly, and try a longer one.");
  }
  const found = explainSponge(hunt, (model) => equalBytes(runModel(model).output, observed));
  if (found) return explained(found, "output");
  const limit = `Pairs of mistakes and mistyped numbers are tried only on inputs of up to ${THOROUGH_BYTES} bytes.`;
  return { ...unexplained(hunt.reference, expected, observed), notes: isLong(call) ? [limit] : [] };
}

/** An output gives the cause if it can, and a log the place. A right output needs the log's consent. */
export function diagnoseSponge(
  variant: Variant,
  options: DiagnoseOptions,
  log?: string,
): Diagnosis {
  const given = options.observed ?? undefined;
  const observed =
    typeof given === "string"
      ? parseHex("observed", given)
      : given && new Uint8Array(checkBytes("observed", given));
  const reference = modelOf(variant, callOf(variant, options, observed));
  const hunt = { reference, onProgress: options.onProgress };
  const { output, refused } = runModel(reference);
  let finding = observed && (refused ? badTag : fromOutput)(hunt, output, observed);
  if (log !== undefined && finding?.verdict !== "explained") {
    const isRight = finding?.verdict === "correct";
    const logged = fromLog(hunt, output, log, isRight);
    if (!finding || (isRight ? logged.verdict !== "correct" : logged.verdict === "located"))
      finding = logged;
  }
  if (!finding)
    throw new InputError("observed", "give the output that your implementation gave, or its log.");
  return completed(finding, refused ? "" : toHex(output));
}
