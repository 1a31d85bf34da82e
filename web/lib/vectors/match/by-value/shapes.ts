/** Where the confirmed vectors stand, and which other literals stand as they do. */
import type { Role } from "../../read/draft.ts";
import { DAMAGE } from "../../read/values.ts";
import {
  type Board,
  entriesOf,
  type Find,
  isCut,
  isSameValue,
  overlaps,
  type Piece,
  type Pieces,
} from "./board.ts";

/** The shapes that the most vectors have are laid over the rest of the file. */
const MAX_SHAPES = 24;

export function shapeOf(board: Board, { pieces }: Find): string {
  const origin = pieces.ciphertext?.at ?? 0;
  return entriesOf(pieces)
    .map(
      ([role, { at, form, value }]) =>
        `${role} ${at - origin} ${form.id} ${board.literals[at].lead.name} ${value.numeric || value.hex.length}`,
    )
    .join();
}

const spanOf = ({ pieces }: Find): number => {
  const places = Object.values(pieces).map(({ at }) => at);
  return Math.max(...places) - Math.min(...places);
};

/** A confirmed vector of each shape: the commonest shape first, and then the tightest. */
export function modelsOf(board: Board): Find[] {
  const shapes = new Map<string, { model: Find; count: number }>();
  for (const find of board.finds) {
    if (!find.target || !find.pieces.key) continue;
    const shape = shapeOf(board, find);
    const known = shapes.get(shape);
    if (known) known.count++;
    else shapes.set(shape, { model: { ...find }, count: 1 });
  }
  return [...shapes.values()]
    .sort((a, b) => b.count - a.count || spanOf(a.model) - spanOf(b.model))
    .slice(0, MAX_SHAPES)
    .map(({ model }) => model);
}

/** How well the literals at some place follow a model. */
export interface Laying {
  readonly pieces: Pieces;
  /** How many values have another name than the model's, a slightly other size, or quite another. */
  readonly renamed: number;
  readonly damaged: number;
  readonly resized: number;
  /** How many come from an earlier vector, are in use already, or are not there at all. */
  readonly borrowed: number;
  readonly used: number;
  readonly missing: number;
}

/**
 * Lays a model so that its `role` falls on the literal `at`. `latest` holds what may be borrowed, and
 * the literals of the vector that is being laid `anew` count as free.
 */
export function lay(
  board: Board,
  model: Find,
  role: Role,
  at: number,
  latest: Pieces,
  anew?: Find,
): Laying {
  const shift = at - (model.pieces[role] as Piece).at;
  const laying = {
    pieces: {} as Pieces,
    renamed: 0,
    damaged: 0,
    resized: 0,
    borrowed: 0,
    used: 0,
    missing: 0,
  };
  for (const [own, like] of entriesOf(model.pieces)) {
    const piece = board.piece(like.at + shift, like.form);
    const taken = piece && board.owners[piece.at] !== anew ? board.roles[piece.at] : undefined;
    const isNamed =
      piece && board.literals[piece.at].lead.name === board.literals[like.at].lead.name;
    const [mine, theirs] = [piece?.value ?? like.value, like.value];
    const small = Math.min(12, (model.target?.cipher.blockBits ?? Infinity) / 4);
    const isShortNumber = [mine, theirs].some(({ numeric, hex }) => numeric && hex.length < small);
    const isMessage = model.pieces.iv && own !== "key" && own !== "iv";
    const off =
      isShortNumber || isMessage || mine.problem
        ? 0
        : Math.abs(mine.hex.length - theirs.hex.length);
    const isSized = off === 0 || (mine.numeric && theirs.numeric && off < DAMAGE);
    const isThere =
      piece &&
      (!taken || taken === own || isCut(like)) &&
      (isNamed || (off === 0 && !isShortNumber));
    const isShared = (own === "key" || own === "iv") && own !== role && latest[own];
    if (
      isShared &&
      (!isThere || !isNamed || (off >= DAMAGE && (taken || !board.literals[like.at].lead.role))) &&
      !(
        isThere &&
        !taken &&
        (off === 0 || spanOf(model) < 3) &&
        latest.plaintext &&
        piece.at > latest.plaintext.at
      )
    ) {
      laying.pieces[own] = latest[own];
      laying.borrowed++;
    } else if (isThere) {
      laying.pieces[own] = piece;
      if (!isNamed) laying.renamed++;
      if (!isSized) laying[off < DAMAGE ? "damaged" : "resized"]++;
      if (taken) laying.used++;
    } else laying.missing++;
  }
  if (overlaps(laying.pieces)) laying.missing += 2;
  return laying;
}

export function differs(a: Pieces, b: Pieces): boolean {
  return entriesOf(a).some(([role, { value }]) => !b[role] || !isSameValue(value, b[role].value));
}
