/** Undoes what the search mends by accident: a vector that is right only with a value from elsewhere. */
import type { Role } from "../../read/draft.ts";
import { hexOf } from "../run.ts";
import {
  type Board,
  digitsOf,
  entriesOf,
  type Find,
  isMistyped,
  isSameValue,
  type Piece,
  type Pieces,
  ROW,
} from "./board.ts";
import { differs, lay, shapeOf } from "./shapes.ts";

/** How many vectors have their key from each literal. */
export function usersOfKeys({ finds }: Board): Map<number | undefined, number> {
  const users = new Map<number | undefined, number>();
  for (const { pieces } of finds) users.set(pieces.key?.at, 1 + (users.get(pieces.key?.at) ?? 0));
  return users;
}

export function isOneOrder({ finds }: Board): boolean {
  const [{ pieces: first }] = finds;
  const roles = Object.keys(first) as Role[];
  const offset = (pieces: Pieces, role: Role): number =>
    (pieces[role]?.at ?? NaN) - (pieces.key?.at ?? 0);
  return [...finds].every(({ pieces }) =>
    roles.every((role) => offset(pieces, role) === offset(first, role)),
  );
}

/** Two plaintexts that are each followed by the other's ciphertext are two wrong vectors. */
export function uncross(board: Board): void {
  const following = ({ pieces: { plaintext } }: Find): Find | undefined => {
    let at = (plaintext?.at ?? 0) + (plaintext?.form.span ?? 0);
    while (
      board.literals[at] &&
      (board.roles[at] === "key" || (board.literals[at].minor && !board.owners[at]))
    )
      at++;
    return board.roles[at] === "ciphertext" ? board.owners[at] : undefined;
  };
  for (const find of board.finds) {
    const other = following(find);
    if (!other || other === find || following(other) !== find) continue;
    const [mine, theirs] = [find, other].map(({ pieces }) => pieces.ciphertext as Piece);
    if (isSameValue(mine.value, theirs.value)) continue;
    board.add(
      Object.assign(find, { pieces: { ...find.pieces, ciphertext: theirs }, isConfirmed: false }),
    );
    board.add(
      Object.assign(other, { pieces: { ...other.pieces, ciphertext: mine }, isConfirmed: false }),
    );
  }
}

/** A vector that was confirmed with a value from elsewhere gets the one that stands in its place. */
export function putInPlace(board: Board, models: readonly Find[], isTable: boolean): void {
  // Whole rows in one order stand where they should, however long their messages are.
  if (models.length < 2 || (isTable && isOneOrder(board))) return;
  const shapes = models.map((model) => shapeOf(board, model));
  const users = usersOfKeys(board);
  for (const find of board.finds) {
    if (!find.target || !find.pieces.key) continue;
    const rank = shapes.indexOf(shapeOf(board, find));
    if (rank === 0 && isTable) continue;
    const { plaintext, ciphertext } = find.pieces;
    const exchanged = { ...find.pieces, plaintext: ciphertext, ciphertext: plaintext };
    const isMisnamed = entriesOf(exchanged).every(
      ([role, { at }]) => board.literals[at].lead.role === role,
    );
    // In a program, the same layout with its texts exchanged is as a rule a test of decryption.
    if (
      (isTable || isMisnamed) &&
      !find.pieces.iv &&
      shapes.slice(0, isTable ? rank : undefined).includes(shapeOf(board, { pieces: exchanged }))
    ) {
      board.add(Object.assign(find, { pieces: exchanged, isConfirmed: false }));
      continue;
    }
    for (const model of rank < 0 ? models : models.slice(0, rank)) {
      const { pieces, renamed, damaged, resized, missing } = lay(
        board,
        model,
        "ciphertext",
        find.pieces.ciphertext?.at ?? 0,
        {},
        find,
      );
      if (Object.keys(pieces).length !== Object.keys(find.pieces).length) continue;
      if (renamed + resized + missing > 0 || model.target?.title !== find.target?.title) continue;
      // The same literals in another order are another kind of test.
      const places = new Set(Object.values(find.pieces).map(({ at }) => at));
      if (Object.values(pieces).every(({ at }) => places.has(at))) break;
      for (const [role, own] of entriesOf(find.pieces)) {
        const { at = own.at } = pieces[role] ?? {};
        if (at >= own.at && at < own.at + own.form.span) pieces[role] = own;
      }
      if (entriesOf(pieces).some(([role, own]) => own.form.span > 1 && own !== find.pieces[role]))
        continue;
      if (find.pieces.key?.form.span !== pieces.key?.form.span) continue;
      // In a list of keys above a list of texts, one key may serve several of them.
      const { key } = pieces;
      const isShared = (users.get(find.pieces.key?.at) ?? 0) > 1;
      const isListed = [-1, 1].some(
        (step) => board.literals[(key?.at ?? 0) + step]?.lead.role === "key",
      );
      const isTaken = key && (board.owners[key.at] || model.pieces.key?.at === find.pieces.key?.at);
      if (isShared && isListed && isTaken && key.at !== find.pieces.key?.at) continue;
      // One slip changes one value, or takes those of another vector.
      const changed = entriesOf(pieces).filter(([role, own]) =>
        differs({ [role]: own }, find.pieces),
      );
      if (changed.length > 1 && changed.some(([, { at }]) => !board.owners[at])) continue;
      const isBuffer = entriesOf(pieces).some(
        ([role, { at, value }]) =>
          !board.owners[at] &&
          digitsOf(value) === "" &&
          !board.literals[at].lead.role &&
          value.numeric &&
          value.line !== ciphertext?.value.line &&
          digitsOf(find.pieces[role]?.value ?? value) !== "",
      );
      if (!isBuffer && (damaged > 0 || differs(pieces, find.pieces))) find.isConfirmed = false;
      if (!isBuffer) board.add(Object.assign(find, { pieces }));
      break;
    }
  }
}

/** A vector does not borrow a value while one of its own, by name or nearly the same, lies unused before it. */
export function preferOwnValues(board: Board): void {
  if (board.owners.every(Boolean)) return;
  const users = usersOfKeys(board);
  for (const find of board.finds) {
    const end = find.pieces.ciphertext?.at ?? 0;
    for (let at = Math.max(0, end - ROW); at < end; at++) {
      if (board.owners[at] || !find.isConfirmed) continue;
      const { hex, lead } = board.literals[at];
      for (const role of ["key", "plaintext"] as const) {
        const { key, plaintext, [role]: used } = find.pieces;
        if (!used || !find.target) continue;
        const isShared = role === "key" && (users.get(used.at) ?? 0) > 1;
        const isBorrowed =
          Math.abs(used.at - end) > ROW || key?.at === plaintext?.at || (isShared && used.at > end);
        const { keyBits, blockBits } = find.target.cipher;
        const value = hexOf(used.value, (role === "key" ? keyBits : blockBits) / 4);
        if (!isBorrowed || hex.length !== value.length || hex === value) continue;
        const isListed = board.literals[at - 1]?.lead.role === role || used.form.span > 1;
        if (!isMistyped(hex, used.value) && (lead.role !== role || isListed)) continue;
        board.add(
          Object.assign(find, {
            pieces: { ...find.pieces, [role]: board.piece(at) },
            isConfirmed: false,
          }),
        );
        break;
      }
    }
  }
}
