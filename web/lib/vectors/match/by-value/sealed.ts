/** The ways in which the literals around a tag or a digest can make a vector. */
import type { Role } from "../../read/draft.ts";
import { TAG_DIGITS } from "../vector.ts";
import { type Board, EMPTY, joined, otherReading, type Piece, type Pieces } from "./board.ts";

/** Its values are among this many literals before the tag and after it. */
const BEFORE = 300;
const AFTER = 8;
/** For each role, this many different values are tried. */
const CHOICES = 4;
/** A tag may be given as two words of the state; then so may the other values. */
const HALVES = joined([TAG_DIGITS / 2, TAG_DIGITS / 2]);

/** Unless something makes a tag likely, only an empty message is tried. A named digest has its own message. */
export function* sealedAt(
  board: Board,
  at: number,
  isLikely: boolean,
  isNamed: boolean,
): Generator<Pieces> {
  const inHalves = (place: number): Piece | undefined =>
    [place, place + 1].every((each) => board.literals[each]?.hex.length === TAG_DIGITS / 2)
      ? board.piece(place, HALVES)
      : undefined;
  const own = inHalves(at) ?? board.piece(at);
  const length = own?.value.hex.length ?? 0;
  if (length < TAG_DIGITS || (!isLikely && (isNamed || own?.form.id || length > TAG_DIGITS)))
    return;
  const { literals } = board;
  const start = Math.max(0, at - BEFORE);
  const around = literals.slice(start, at + AFTER).map((_, i) => start + i);
  /** Those with the role's name first, and then the nearest. */
  function choices(role: Role, fits: (digits: number) => boolean): Piece[] {
    const distance = (place: number): number =>
      (place < at ? at - place : 2 * (place - at)) +
      (literals[place].lead.role === role ? 0 : BEFORE);
    const found = new Map<string, Piece>();
    // The digits of `PT = 20` are hex, though the number's would be decimal.
    for (const piece of around
      .filter((place) => place < at || place >= at + (own?.form.span ?? 1))
      .sort((a, b) => distance(a) - distance(b))
      .flatMap((place) =>
        [
          board.piece(place),
          board.piece(place, otherReading(0)),
          own?.form.id && inHalves(place),
        ].flatMap((piece) => piece || []),
      ))
      if (found.size < CHOICES && fits(piece.value.hex.length) && !found.has(piece.value.hex))
        found.set(piece.value.hex, piece);
    return [...found.values()];
  }
  const isBytes = (digits: number): boolean => digits % 2 === 0;
  if (length === 2 * TAG_DIGITS && !isNamed)
    for (const plaintext of [...choices("plaintext", isBytes), board.piece(at, EMPTY)])
      yield { plaintext, digest: own };
  const ends: Pieces[] = [
    { ciphertext: own },
    ...(isLikely && length === TAG_DIGITS ? choices("ciphertext", isBytes) : []).map(
      (ciphertext) => ({
        ciphertext,
        tag: own,
      }),
    ),
  ];
  const messages = ends.flatMap((end) => {
    const size = (end.ciphertext?.value.hex.length ?? 0) - (end.tag ? 0 : TAG_DIGITS);
    const texts = size
      ? choices("plaintext", (digits) => digits === size)
      : [board.piece(at, EMPTY)];
    return texts.map((plaintext) => ({ plaintext, ...end }));
  });
  const [keys, nonces] = (["key", "iv"] as const).map((role) =>
    choices(role, (digits) => digits === TAG_DIGITS),
  );
  const ads = [{}, ...(isLikely ? choices("ad", isBytes) : []).map((ad) => ({ ad }))];
  for (const key of keys)
    for (const iv of nonces)
      for (const message of messages) for (const ad of ads) yield { key, iv, ...ad, ...message };
}
