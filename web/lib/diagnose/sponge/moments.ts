/** The states that a sponge goes through, each with its name. */
import { bigIntToBytes } from "../../bits.ts";
import { WORD_BITS, WORDS } from "../../ciphers/ascon/description.ts";
import { traceBlock } from "../../engine/trace.ts";
import type { Move, Role } from "../../modes/sponge.ts";
import { valueToHex } from "../../text/hex.ts";
import { type Call, type Model, modelOf, runModel, type Variant } from "./model.ts";

const PHASES = {
  start: "the initialisation",
  ad: "the associated data",
  customization: "the customization string",
  message: "the message",
  final: "the finalisation",
  output: "the output",
};

/** "block 2 of the message". */
function describeMove({ phase, block }: Move): string {
  return phase === "start" || phase === "final"
    ? PHASES[phase]
    : `block ${block + 1} of ${PHASES[phase]}`;
}

const ROLES: Partial<Record<Role, string>> = { iv: "IV", separator: "domain separation" };

export interface Moment {
  /** "round 3 (S-boxes) of the permutation of the initialisation". */
  readonly name: string;
  /** "block 2 of the message". */
  readonly where: string;
  readonly round?: number;
  readonly step?: string;
  readonly state: string;
}

/** Every state of a run, in order. */
export function momentsOf(model: Model): Moment[] {
  const hex = (state: bigint): string => valueToHex(state, WORDS * WORD_BITS);
  const moments: Moment[] = [];
  runModel(model, (move) => {
    const where = describeMove(move);
    if (move.kind === "xor") {
      const name = `the XOR of the ${ROLES[move.role] ?? move.role} in ${where}`;
      moments.push({ name, where, state: hex(move.output) });
    }
    if (move.kind !== "permute") return;
    const input = bigIntToBytes(move.input, (WORDS * WORD_BITS) / 8);
    for (const { round, step, output } of traceBlock(move.permutation, new Uint8Array(0), input)
      .steps) {
      const name = `round ${round} (${step.title}) of the permutation of ${where}`;
      moments.push({ name, where, round, step: step.id, state: hex(output) });
    }
  });
  return moments;
}

export const rightMoments = (variant: Variant, call: Call): Moment[] =>
  momentsOf(modelOf(variant, call));
