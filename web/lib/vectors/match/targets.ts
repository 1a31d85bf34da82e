/** The targets that a vector can be tried with, by its names and its sizes. */

import { CIPHERS } from "../../ciphers/registry.ts";
import { getConvention } from "../../conventions/conventions.ts";
import { InputError, oneOf } from "../../errors.ts";
import {
  DUPLEX,
  MODE_IDS,
  MODES,
  type ModeId,
  modesOf,
  PADDING_IDS,
} from "../../modes/catalogue.ts";
import { ASCON, ASCON_CIPHERS, ASCON_HASHES, isBeforeStandard } from "../read/ascon-names.ts";
import type { Algorithm, Context, Value } from "../read/draft.ts";
import { areVersions } from "../read/names.ts";
import type { CheckOptions } from "../report.ts";
import { HashTarget, SpongeTarget } from "./sponge-target.ts";
import { BlockTarget, type Target } from "./target.ts";
import type { Vector } from "./vector.ts";

/** Full-block CFB, OFB and CTR agree on one block, so the commonest comes first. */
const MODE_ORDER = new Set<ModeId>([
  "ecb",
  "cbc",
  "ctr",
  "ofb",
  "cfb",
  "cfb-8",
  "cfb-16",
  "cfb-32",
  ...MODE_IDS,
]);

/** What `--cipher` takes. The hashes of v1.2 are only recognised. */
export const CHOICES: readonly Algorithm[] = [...CIPHERS, ...ASCON].filter(
  (each) => each.keyBits > 0 || !isBeforeStandard(each),
);

const sizeOf = (value?: Value): number =>
  value ? 2 * value.hex.length + (value.numeric ? 1 : 0) : -1;

/** Vectors of one shape fit the same targets. */
function shapeOf({ key, iv, ad, plaintext, ciphertext, tagBytes = 0, context }: Vector): number[] {
  return [
    sizeOf(key),
    sizeOf(iv),
    sizeOf(ad),
    sizeOf(plaintext),
    sizeOf(ciphertext),
    tagBytes,
    context.mustFail ? 1 : 0,
  ];
}

function contextName(context: Context): string {
  const { cipher, mode, padding, rounds, blockBits, layout, monteCarlo } = context;
  return `${cipher?.stated}${cipher?.isHint}${cipher?.ciphers.map(({ id }) => id)} ${mode?.stated}${mode?.isHint}${mode?.id} ${padding} ${rounds} ${blockBits} ${layout} ${monteCarlo}`;
}

/** A Monte Carlo record has one block, or one segment of CFB. */
function isOneSegment({ plaintext }: Vector, { cipher, mode, padding }: Target): boolean {
  const { segmentBits = cipher.blockBits, tagBytes } = MODES[mode ?? DUPLEX];
  return padding === "none" && !tagBytes && plaintext.hex.length === 2 * Math.ceil(segmentBits / 8);
}

export class Targets {
  readonly cipher: Algorithm | undefined;
  readonly mode: ModeId | undefined;
  readonly layout: string | undefined;
  readonly #all: Target[] = [];
  /** By shape: the targets that fit, and those of them that each context allows. */
  readonly #shapes = new Map<string, { sized: Target[]; allowed: Map<string, Target[]> }>();
  /** Most vectors are like the one before. */
  #last: { context: Context; name: string; shape: number[]; allowed: Target[] } | undefined;

  /** Throws if an option is wrong. */
  constructor({ cipher, mode, layout }: CheckOptions) {
    const ids = CHOICES.map(({ id }) => id);
    this.cipher =
      cipher === undefined ? cipher : CHOICES[ids.indexOf(oneOf("cipher", cipher, ids))];
    this.mode = mode === undefined ? mode : oneOf("mode", mode, MODE_IDS);
    const modes = CIPHERS.flatMap((each) => (each === this.cipher ? modesOf(each) : []));
    if (this.cipher && this.mode && !modes.includes(this.mode)) {
      throw new InputError("mode", `${this.cipher.name} has no ${MODES[this.mode].name}.`);
    }
    this.layout = layout ? layout.replace(/^(.*)\/\1$/, "$1") : undefined;
    let refusal: unknown;
    for (const each of CIPHERS) {
      try {
        const convention = layout && layout !== "paper" ? getConvention(each, layout) : undefined;
        for (const id of [...MODE_ORDER].filter((id) => modesOf(each).includes(id))) {
          for (const padding of MODES[id].wholeBlocks ? PADDING_IDS : ["none" as const])
            this.#all.push(new BlockTarget(each, id, padding, convention));
        }
      } catch (error) {
        if (each === this.cipher) throw error;
        refusal ??= error;
      }
    }
    if (this.#all.length === 0) throw refusal;
    this.#all.push(
      ...ASCON_CIPHERS.map((each) => new SpongeTarget(each, null)),
      ...ASCON_HASHES.map((each) => new HashTarget(each, null)),
    );
  }

  #shape(vector: Vector): { sized: Target[]; allowed: Map<string, Target[]> } {
    const name = shapeOf(vector).join();
    const known = this.#shapes.get(name);
    if (known) return known;
    const distance = ({ cipher, padding }: Target): number =>
      4 * Number(padding !== "none") +
      2 * Number(vector.key.hex.length !== cipher.keyBits / 4) +
      Number((vector.iv ?? vector.ciphertext).hex.length !== cipher.blockBits / 4);
    const sized = this.#all.filter((target) => target.fits(vector));
    const shape = { sized: sized.sort((a, b) => distance(a) - distance(b)), allowed: new Map() };
    this.#shapes.set(name, shape);
    return shape;
  }

  /** All that the sizes allow: a key of just the right size first, and then a single block. */
  bySize(vector: Vector): Target[] {
    return this.#shape(vector).sized;
  }

  /** Those of them that the user and the file allow. What the file mentions comes first. */
  allowed(vector: Vector): Target[] {
    const { context } = vector;
    const [last, shape] = [this.#last, shapeOf(vector)];
    const isAlike = last?.context === context;
    if (isAlike && shape.every((size, i) => size === last.shape[i])) return last.allowed;
    const name = isAlike ? last.name : contextName(context);
    const known = this.#shape(vector).allowed;
    const allowed = known.get(name) ?? this.#allowed(vector);
    known.set(name, allowed);
    this.#last = { context, name, shape, allowed };
    return allowed;
  }

  #allowed(vector: Vector): Target[] {
    const { context } = vector;
    const { cipher, mode, padding } = context;
    const sized = this.bySize(vector).filter(
      (target) =>
        this.allowsCipher(context, target.cipher) &&
        (!padding || !target.wholeBlocks || target.padding === padding) &&
        (!context.monteCarlo || isOneSegment(vector, target)),
    );
    const named = sized.filter((target) => target.mode === (this.mode ?? mode?.id));
    // An IV that the mode ignores is fine only where the record itself says ECB.
    const usesIv = (target: Target): boolean => target.takesIv === Boolean(vector.iv);
    let targets = sized.filter(usesIv);
    if (this.mode)
      targets = named.filter((target) => usesIv(target) || !mode?.id || mode.id === "ecb");
    else if (mode?.stated) targets = named;
    else if (named.some(usesIv))
      targets = mode?.isHint ? [...new Set([...named, ...targets])] : named;
    const mentioned = (target: Target): number =>
      Number(cipher?.ciphers.includes(target.cipher) ?? false);
    const inOwnOrder = targets.flatMap((target) =>
      context.layout && !this.layout && target instanceof BlockTarget
        ? target.inOrder(getConvention(target.cipher, context.layout))
        : [],
    );
    return [...inOwnOrder, ...targets].sort((a, b) => mentioned(b) - mentioned(a));
  }

  allowsCipher({ cipher: name, rounds, blockBits }: Context, cipher: Algorithm): boolean {
    if (blockBits && blockBits !== cipher.blockBits) return false;
    if (this.cipher) return cipher === this.cipher;
    // Some count a closing key addition as a round, and SPARX's paper counts steps.
    const counts = CIPHERS.filter((own) => own === cipher).flatMap((own) => [
      own.rounds,
      own.rounds + own.closing.length,
      own.rounds / own.schedule.take.length,
    ]);
    if (rounds && (!counts.includes(rounds) || (!name && cipher.blockBits < 64))) return false;
    if (!name || name.ciphers.includes(cipher)) return true;
    return name.ciphers.some((named) => areVersions(named, cipher))
      ? Boolean(rounds || name.isHint)
      : !name.stated;
  }
}
