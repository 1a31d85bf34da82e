/** Ascon's functions, and which of them a name can mean. */
import { HASH_FUNCTIONS, SPONGE_CIPHERS } from "../../ciphers/ascon/variants.ts";
import { EARLIER_HASHES } from "../../modes/earlier-hashes.ts";
import type { Algorithm, CipherName } from "./draft.ts";

/** The nonce stands for the block. */
export const ASCON_CIPHERS = SPONGE_CIPHERS.map((each) => ({ ...each, blockBits: each.nonceBits }));

export const ASCON_HASHES = [...HASH_FUNCTIONS, ...EARLIER_HASHES].map((each) => ({
  ...each,
  keyBits: 0,
  blockBits: 8 * each.rateBytes,
}));

export const ASCON: readonly Algorithm[] = [...ASCON_CIPHERS, ...ASCON_HASHES];

export const isBeforeStandard = ({ id }: Algorithm): boolean => id.endsWith("-v12");

const NAME =
  /(?<![a-z])ascon[-_ ]?(aead[-_ ]?128|128a(?![a-u])|128|80pq|hash[-_ ]?256|c?xof[-_ ]?128|hasha?|xofa?|mac|prf)?/gi;

export function asconIn(text: string, stated: boolean): CipherName | undefined {
  const found = [...text.matchAll(NAME)];
  if (found.length === 0) return undefined;
  const ciphers = found.flatMap(([, written = ""]) => {
    const kind = written.toLowerCase().replace(/[-_ ]/g, "");
    // In passing, people call every version Ascon-128, Ascon-Hash or Ascon-XOF.
    const isLoose = /^(128|hash|xof)$/.test(kind) && !stated && !/v1\.?2/i.test(text);
    if (isLoose || kind === "") return ASCON;
    return ASCON.filter(({ id }) => id === `ascon-${kind}` || id === `ascon-${kind}-v12`);
  });
  return { text: found[0][0].replace(/[-_ ]$/, ""), stated, ciphers: [...new Set(ciphers)] };
}
