/** Mistakes in how many rounds are run, and in which round gets which round's key. */
import { range } from "../../bits.ts";
import {
  type CipherDescription,
  type KeySchedule,
  lastRound,
  MAX_ROUNDS,
  type Step,
} from "../../engine/description.ts";
import { keySource } from "../../engine/schedule.ts";
import { plural } from "../../text/quantities.ts";
import { uncutCounters } from "./constants.ts";
import {
  type About,
  type Add,
  type Change,
  RAREST,
  remembered,
  roundPeriod,
  sameList,
  together,
  UNPAIRED,
} from "./mistake.ts";
import { changeCipher, changeStep, siblingsOf, sitesOf } from "./sites.ts";

/** The round whose key a round gets, or 0 for a key of zeros. */
type KeyChoice = (round: number, last: number) => number;

function takingKeys(reference: CipherDescription, source: KeyChoice): Change {
  const reorder = (cipher: CipherDescription): KeySchedule["take"] =>
    range(lastRound(cipher)).map((i) => {
      const from = source(i + 1, lastRound(cipher));
      const { updates, pieces } = keySource(cipher, from || 1);
      return pieces.map(({ at, bits, ahead = 0, rotations }) => {
        return { at, bits, ahead: ahead + updates, rotations: from ? rotations : [] };
      });
    });
  const partsOf = ({ rounds, closing, schedule }: CipherDescription): unknown[] => {
    return [rounds, closing.length, schedule.take, schedule.closingTake, schedule.updatesPerGroup];
  };
  const [own, usual] = [partsOf(reference), reorder(reference)];
  return changeCipher((cipher) => {
    const take = sameList(partsOf(cipher), own) ? usual : reorder(cipher);
    const { update } = cipher.schedule;
    return { schedule: { take, update, updatesPerGroup: 0, closingTake: undefined } };
  });
}

/** The cipher from round `count + 1` on, with each round keeping its key, constant and parity. */
function withoutFirstRounds(reference: CipherDescription, count: number, firstKey = 0): Change {
  const later = remembered((step: Step): Step => {
    const { when } = step;
    const due = when && when.at < when.every;
    const at = due ? (when.at + count * (when.every - 1)) % when.every : 0;
    const moved = due ? { ...step, when: { ...when, at } } : step;
    return moved.kind === "add-constant" ? { ...moved, values: moved.values.slice(count) } : moved;
  });
  return together(
    takingKeys(reference, (r, last) => (r === 1 && firstKey) || Math.min(r + count, last)),
    changeCipher(({ rounds, round }) => ({ rounds: rounds - count, round: round.map(later) })),
  );
}

function countMistakes(add: Add, cipher: CipherDescription, undoes: boolean): void {
  const { rounds: right, closing } = cipher;
  const running = (rounds: number): Change => changeCipher(() => ({ rounds }));
  const uncut = uncutCounters(cipher);
  // Code is apt to stop one off, or where another member of the family does.
  const likely = [right - 1, right + 1, ...siblingsOf(cipher).map(({ rounds }) => rounds)];
  for (const rounds of range(Math.min(MAX_ROUNDS, 2 * right + 1)).slice(1)) {
    if (rounds === right) continue;
    const did = `It runs ${plural(rounds, "round")}`;
    const rarity = likely.includes(rounds) ? 0 : 1;
    add(`${did}.`, together(running(rounds), ...(rounds > right ? uncut : [])), rarity);
    if (uncut.length > 0 && rounds > right && rounds <= right + 2)
      add(`${did}, and the round counter wraps.`, running(rounds), rarity + 1);
  }
  for (const count of new Set([1, 2, roundPeriod(cipher)].filter((each) => each < right))) {
    const first = `${count === 1 ? "Round 1 is" : `Rounds 1 to ${count} are`} left out`;
    add(`${first}.`, withoutFirstRounds(cipher, count));
    if (closing.length === 0) continue;
    const keepsKey = takingKeys(cipher, (each) => (each > right - count ? right + 1 : each));
    const did = `It runs ${plural(right - count, "round")}, and then adds the right final key.`;
    add(did, together(keepsKey, running(right - count)));
    const ends = `${first}, but decryption still ends with the first key.`;
    if (undoes) add(ends, withoutFirstRounds(cipher, count, 1), UNPAIRED);
  }
}

/** SPARX's steps with more rounds or fewer, each taking the next words of its key state. */
function groupMistakes(add: Add, cipher: CipherDescription): void {
  const period = roundPeriod(cipher);
  const { take } = cipher.schedule;
  if (period === 1 || take.length !== period) return;
  const next = take[period - 1].map((piece) => ({ ...piece, at: piece.at - piece.bits }));
  for (const every of range(next.every(({ at }) => at >= 0) ? period + 2 : period).slice(1)) {
    const change = changeCipher(({ round, schedule }) => ({
      rounds: (cipher.rounds / period) * every,
      round: round.map((step) =>
        step.when?.every === period ? { ...step, when: { every, at: 0 } } : step,
      ),
      schedule: { ...schedule, take: [...schedule.take, next].slice(0, every) },
    }));
    if (every !== period)
      add(`Each step has ${plural(every, "round")} instead of ${period}.`, change);
  }
}

function lastRoundMistakes(about: About, cipher: CipherDescription): void {
  for (const id of new Set(cipher.round.map((step) => step.id))) {
    const own = sitesOf(cipher, undefined, "round").filter(({ step }) => step.id === id);
    const { title, skipInLastRound: skips } = own[0].step;
    const changes = own.map((site) => changeStep(site, () => ({ skipInLastRound: !skips })));
    const did = `The last round ${skips ? "includes" : "leaves out"} its step “${title}”.`;
    const right = skips ? "The last round has no such step." : "The last round is like the others.";
    about("round-count", `last ${id}`, right)(did, together(...changes));
  }
}

function keyOrderMistakes(about: About, cipher: CipherDescription, undoes: boolean): void {
  const right = "Round r uses round key r, whether it is done or undone.";
  const add = (did: string, rarity: number, source: KeyChoice): void =>
    about("key-schedule", "key order", right)(`The ${did}.`, takingKeys(cipher, source), rarity);
  const wrap = cipher.schedule.take.length - 1;
  add("round keys are used in reverse order", undoes ? 0 : 2, (r, last) => last + 1 - r);
  add("round keys lag by one: the last is used first", 2, (r, last) => r - 1 || last);
  add("round keys lead by one: the first is used last", 2, (r, last) => (r % last) + 1);
  add("round keys lag by one: the first is used twice", 1, (r) => Math.max(1, r - 1));
  add("round keys lead by one: the last is used twice", RAREST, (r, last) => Math.min(r + 1, last));
  add("last round key is used in every round", RAREST, (_, last) => last);
  if (wrap > 3) add(`round key's index wraps at ${wrap}`, 2, (r) => ((r - 1) % wrap) + 1);
  if (cipher.closing.length === 0) return;
  add("final key addition uses the first round key", 2, (r, last) => (r < last ? r : 1));
  add("final key addition uses the last round's key again", 1, (r, last) => Math.min(r, last - 1));
}

/** Single steps are changed first, then the count, and last the keys, which are set round by round. */
export function roundMistakes(about: About, cipher: CipherDescription, undoes: boolean): void {
  const { name, rounds, closing } = cipher;
  const right = `${name} has ${rounds} rounds${closing.length > 0 ? ", and then a final key addition" : ""}.`;
  lastRoundMistakes(about, cipher);
  countMistakes(about("round-count", "rounds", right), cipher, undoes);
  groupMistakes(about("round-count", "rounds", right), cipher);
  if (closing.length > 0) {
    const add = about("round-count", "closing", right);
    const noLastKey = changeCipher(() => ({ closing: [] }));
    const noFirstKey = takingKeys(cipher, (round) => (round > 1 ? round : 0));
    add("The final key addition is left out.", noLastKey, 0);
    add("The key addition of round 1, with which decryption ends, is left out.", noFirstKey);
  }
  keyOrderMistakes(about, cipher, undoes);
}
