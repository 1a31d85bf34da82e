/** A sponge as someone may have written it: the reference, with its parameters and moves changed. */
import { concatBytes } from "../../bits.ts";
import {
  findSpongeCipher,
  HASH_FUNCTIONS,
  type HashFunction,
  type SpongeCipher,
} from "../../ciphers/ascon/variants.ts";
import type { Direction } from "../../engine/description.ts";
import { VerificationError } from "../../errors.ts";
import { duplexStream } from "../../modes/duplex.ts";
import { referenceHasher } from "../../modes/hash.ts";
import type { Move, SpongeHooks } from "../../modes/sponge.ts";
import { runWhole } from "../../modes/stream.ts";

export type Variant = SpongeCipher | HashFunction;
export const isHash = (variant: Variant): variant is HashFunction => "outputBytes" in variant;

export function findSpongeVariant(id: unknown): Variant | undefined {
  return findSpongeCipher(id) ?? HASH_FUNCTIONS.find((hash) => hash.id === id);
}

/** One call. What does not apply is empty. */
export interface Call {
  readonly direction: Direction;
  readonly key: Uint8Array;
  readonly iv: Uint8Array;
  /** The associated data, or a hash's customization string. */
  readonly ad: Uint8Array;
  readonly input: Uint8Array;
  /** Of a hash's output. */
  readonly length: number;
}

export type Vary = NonNullable<SpongeHooks["vary"]>;

export interface Model {
  readonly variant: Variant;
  readonly call: Call;
  /** Each is made anew for a run, and so may keep count. */
  readonly moves: readonly ((call: Call, variant: Variant) => Vary)[];
  readonly after: readonly ((output: Uint8Array) => Uint8Array)[];
}

export const modelOf = (variant: Variant, call: Call): Model => ({
  variant,
  call,
  moves: [],
  after: [],
});

export interface Outcome {
  /** Of a decryption, the plaintext whether or not its tag holds. */
  readonly output: Uint8Array;
  readonly refused: boolean;
}

export function runModel(model: Model, watch?: SpongeHooks["watch"]): Outcome {
  const { variant, call } = model;
  const hooks = (): SpongeHooks => {
    const all = model.moves.map((make) => make(call, variant));
    const vary = (move: Move): Move[] => all.reduce((moves, each) => moves.flatMap(each), [move]);
    return { vary, watch };
  };
  const finish = (output: Uint8Array, refused = false): Outcome => ({
    output: model.after.reduce((changed, change) => change(changed), output),
    refused,
  });
  if (isHash(variant)) {
    const hasher = referenceHasher(variant, call.ad, hooks());
    hasher.update(call.input);
    return finish(hasher.squeeze(call.length));
  }
  try {
    return finish(runWhole(duplexStream(variant, call, call.direction, hooks()), call.input));
  } catch (error) {
    if (!(error instanceof VerificationError)) throw error;
    // With filler after it, the stream gives up the last block too, and never comes to the tag.
    const { rateBytes, tagBytes } = variant;
    const body = call.input.subarray(0, -tagBytes);
    const stream = duplexStream(variant, call, "decrypt", { ...hooks(), watch: undefined });
    const plaintext = stream.update(concatBytes(body, new Uint8Array(rateBytes + tagBytes + 1)));
    return finish(plaintext.subarray(0, body.length), true);
  }
}
