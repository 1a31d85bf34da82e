/**
 * Diagnosis from what an implementation printed, or from its waveform, in three stages: `read/` finds
 * the numbers, `match/` gives them their places in a trace, and `judge/` draws the verdict.
 */
import { bigIntToBytes, equalBytes } from "../../bits.ts";
import { lastRound } from "../../engine/description.ts";
import { limbsToBigInt } from "../../engine/limbs.ts";
import { toHex } from "../../text/hex.ts";
import { plural } from "../../text/quantities.ts";
import {
  type Diagnosis,
  describeRun,
  describeSource,
  type LoggedRun,
  type Source,
} from "../diagnosis.ts";
import { conclude, factHex, type Inquiry, undecided } from "../explain.ts";
import { type Fact, type Facts, factsOf } from "../facts.ts";
import { diagnoseOutput } from "../from-output.ts";
import type { Implementation } from "../implementation.ts";
import { innerBlocks } from "../run.ts";
import { type Account, accountOf, isOneBlock, isSound } from "./judge/account.ts";
import {
  type Context,
  correctLog,
  explainedLog,
  locatedLog,
  unprovenLog,
  wrongOutput,
} from "./judge/findings.ts";
import { LogSearch } from "./judge/fit.ts";
import { partlyRight, printedOutput } from "./judge/message.ts";
import { isProvenWrong, provesStep, statesKey } from "./judge/proof.ts";
import { columnsOf, EVERYWHERE, type Span } from "./match/columns.ts";
import { guess } from "./match/guess.ts";
import { inputsOf } from "./match/inputs.ts";
import { informationIn, Lookup } from "./match/lookup.ts";
import { matchColumns } from "./match/match.ts";
import { type Run, runsOf } from "./match/runs.ts";
import type { Cell } from "./read/fields.ts";
import { readText } from "./read/text.ts";
import { isVcd, readVcd } from "./read/vcd.ts";
import { EARLY_ROUNDS, LONG_COLUMN, MAX_RUNS } from "./thresholds.ts";

const TOO_LARGE =
  "The log is too large to read whole, so only the part around this run was checked. Print, or dump, less besides the cipher.";

const isEarly = ({ all }: Facts, { round }: Fact): boolean =>
  Math.abs(round - all[0].round) < EARLY_ROUNDS;

function read(facts: Facts, key: Uint8Array, text: string): Lookup {
  const { cipher, all } = facts;
  const telling = all.filter(
    ({ value, bits }) => bits >= 32 && informationIn(value, bits) >= bits / 2,
  );
  // The input alone may come with other keys too, so the states that depend on the key go first.
  const keyed = telling.filter((fact) => fact.kind === "state" && isEarly(facts, fact));
  const landmarks = [keyed.slice(2), telling.filter(({ kind }) => kind === "input")].map((facts) =>
    facts.map(factHex),
  );
  const printed = isVcd(text) ? readVcd(text, landmarks) : readText(text, landmarks);
  return new Lookup(printed, cipher, new Set(telling.map((fact) => factHex(fact).slice(-8))), [
    key,
    facts.block,
  ]);
}

function match(log: Lookup, model: Implementation, facts: Facts, span: Span): Account {
  return accountOf(log, span, model, matchColumns(columnsOf(log, facts, span), facts));
}

function logged(
  run: Run,
  status: LoggedRun["status"],
  given: boolean,
  model?: Implementation,
): LoggedRun {
  const sourceOf = (cell?: Cell): Source =>
    cell?.row.line ? { line: cell.row.line } : { time: cell?.row.time };
  const inputs = model && {
    key: toHex(model.key),
    input: toHex(model.data),
    direction: model.direction,
  };
  return {
    from: sourceOf(run.first),
    to: sourceOf(run.last),
    given,
    status,
    ...(inputs && { inputs }),
  };
}

function statusOf(log: Lookup, account: Account): LoggedRun["status"] {
  if (isSound(account)) return account.isProven ? "right" : "not checked";
  const isPlain = !log.printed.isWaveform || account.wrong[0]?.column === account.main;
  return isPlain && isProvenWrong(log, account) ? "wrong" : "not checked";
}

/** The runs of other inputs in a stretch of the log, each checked if its inputs can be found. */
function otherRuns(
  log: Lookup,
  given: Implementation,
  facts: Facts,
  stretch: Run,
  room: number,
): LoggedRun[] {
  const model = room > 0 ? inputsOf(log, given, facts, stretch) : undefined;
  if (!model) return [logged(stretch, "not checked", false)];
  const own = factsOf(model, model.data);
  const runs = runsOf(log, model, own, stretch);
  const run = runs.find(({ tie }) => tie) ?? stretch;
  const account = match(log, model, own, run);
  const found = statusOf(log, account);
  // A run the other way has the given run's values, by which it may have been cut into pieces. And
  // under equal round keys, a state leads to the next few as an input would.
  const isSure =
    model.direction === given.direction &&
    account.entries.some(({ fact, right, column }) =>
      fact.kind === "input"
        ? column !== account.main
        : right && fact.kind === "state" && !isEarly(own, fact),
    );
  const status = found === "wrong" && !isSure ? "not checked" : found;
  // The key that a run states is binding: code that is right under the given one has kept that.
  const stated = stretch.key && bigIntToBytes(limbsToBigInt(stretch.key), model.key.length);
  const isStale =
    stated &&
    found === "right" &&
    equalBytes(model.key, given.key) &&
    !equalBytes(stated, model.key);
  const entry = isStale
    ? logged(run, "wrong", false, { ...model, key: stated })
    : logged(run, status, false, model);
  const rest = runs.filter((each) => run !== stretch && each !== run);
  return runs.flatMap((each, i) => {
    if (rest.includes(each))
      return otherRuns(log, given, facts, each, Math.floor((room - 1) / rest.length));
    return run !== stretch || i === 0 ? [entry] : [];
  });
}

/** The verdict on one run: proof, a known mistake, other inputs, or the first wrong value. */
function judge(context: Context, run: Run, call: number, account: Account): Diagnosis {
  // What was left unread may hold the rest of a log that seems to stop early.
  const isWhole = !context.log.isPartial || account.output.shownAt !== undefined;
  if (isSound(account) && account.isProven && isWhole) return correctLog(context, account);
  const { inquiry, log } = context;
  const { reference } = inquiry;
  const { facts } = account;
  const search = new LogSearch(inquiry, log, run, call, account);
  const trials = search.oneAfterAnother();
  if (trials.length > 0) return explainedLog(context, facts, trials);

  const others =
    run.tie === "proven" || !isOneBlock(reference)
      ? []
      : otherRuns(log, reference, facts, run, LONG_COLUMN);
  const { inputs } = others.find((other) => other.inputs) ?? {};
  const hasKey = statesKey(account, toHex(reference.key));
  const isOtherInput = inputs && inputs.input !== toHex(reference.data);
  const isOtherKey = inputs && inputs.key !== toHex(reference.key);
  const differences = [
    isOtherKey && `the key ${inputs.key}`,
    isOtherInput && `the input ${inputs.input}`,
    inputs &&
      inputs.direction !== reference.direction &&
      `a${inputs.direction === "encrypt" ? "n en" : " de"}cryption`,
  ].filter(Boolean);
  // If the log shows the given key or block too, then it is the code that has used another.
  const isUnstated = isOtherKey && !statesKey(account, inputs.key);
  const isMisloaded = differences.length === 1 && isOtherKey && (hasKey || isUnstated);
  const hasInput = account.entries.some(({ fact }) => fact.kind === "input");
  // A schedule that starts a round late is, for some keys, the right one of its second round key.
  const isOwn = isMisloaded || (hasKey && ((run.tie && isUnstated) || (hasInput && isOtherInput)));
  if (differences.length > 0 && !isOwn) {
    const status = others.find((other) => other.inputs)?.status;
    const which = others.length > 1 ? "one of its runs" : "it";
    const why = `This log is not of the inputs given: ${which} has ${differences.join(" and ")}. For those it is ${status}.`;
    const next = "Diagnose it with the log's own inputs.";
    return conclude(inquiry, { ...undecided(why, next), runs: others });
  }

  const guessed = guess(log, reference, account.match);
  const placed = accountOf(log, run, reference, guessed.match);
  const [first] = placed.wrong;
  // A guess cannot overturn a column that has led to the right output with no value wrong.
  const isOverturned =
    account.output.shownAt !== undefined &&
    account.wrong.length === 0 &&
    first?.column.field === account.main?.field;
  const isSure =
    first &&
    !isOverturned &&
    (isMisloaded || provesStep(log, placed, first, guessed.footings.get(first.column)));
  const located = first && locatedLog(context, placed, isSure);
  if (located && isMisloaded) {
    located.diagnosis.pattern = `The log is right for another key, ${inputs?.key}: check how the key is loaded.`;
  }
  const { wrong, result } = account.output;
  const isSettled =
    located?.isComplete || isMisloaded || (account.isProven && !located && (result || !wrong));
  const pairs = isSettled || account.match.columns.length === 0 ? [] : search.allPairs();
  if (pairs.length > 0) return explainedLog(context, facts, pairs);
  if (located) return located.diagnosis;
  return wrong && account.entries.length > 0
    ? wrongOutput(context, account, wrong)
    : unprovenLog(context, account);
}

/** One run of the block cipher, wherever the log has it. Undefined if a later one is not there. */
function diagnoseCall(
  context: Context,
  block: Uint8Array,
  call: number,
  from: number,
): { diagnosis: Diagnosis; to: number } | undefined {
  const { inquiry, log } = context;
  const { reference } = inquiry;
  const facts = factsOf(reference, block);
  const all = runsOf(log, reference, facts, { ...EVERYWHERE, from });
  const others = new Map<Run, LoggedRun[]>();
  for (const run of isOneBlock(reference) && all.length > 1 ? all : []) {
    if (run.tie === "proven") continue;
    const found = otherRuns(
      log,
      reference,
      facts,
      run,
      Math.floor(MAX_RUNS / Math.min(all.length, MAX_RUNS)) * Number(others.size < MAX_RUNS),
    );
    const isOther = ({ inputs, status }: LoggedRun): boolean =>
      inputs !== undefined &&
      status !== "not checked" &&
      (inputs.key !== toHex(reference.key) ||
        (inputs.input !== toHex(block) && run.header !== "given"));
    if (!run.tie || found.some(isOther)) others.set(run, found);
  }
  let own = all.filter((run) => !others.has(run) && run.tie);
  if (!isOneBlock(reference)) own = own.slice(0, 1);
  if (own.length === 0) own = [{ ...all[0], to: Infinity, last: all[all.length - 1].last }];
  const accounts = own.map((run) => match(log, reference, facts, run));
  if (call > 0 && !own[0].tie && !accounts[0].doubt) return undefined;

  // The first wrong run is the one to explain, or else the one that proves most.
  const whole = accounts.find(
    (account) => isSound(account) && account.output.shownAt !== undefined,
  );
  const witnesses = [whole?.main, whole?.output.result?.column].map((column) => column?.field);
  // In a dump, beside a whole right run, a wrong one must be on the same signals.
  const isWrong = (account: Account): boolean =>
    !isSound(account) &&
    (!whole ||
      !log.printed.isWaveform ||
      [...account.wrong, account.output.wrong, account.doubt].some(
        (held) => held && witnesses.includes(held.column.field),
      ));
  // A run with no right state may be that of another key.
  const provenAt = accounts.findIndex((account, i) => own[i].tie === "proven" && isWrong(account));
  const wrongAt = provenAt < 0 ? accounts.findIndex(isWrong) : provenAt;
  const scores = accounts.map((account) => (isSound(account) ? account.score : -1));
  const at = wrongAt < 0 ? scores.indexOf(Math.max(...scores)) : wrongAt;
  const diagnosis = judge(context, own[at], call, accounts[at]);
  // The next block's rounds follow this one's last state, even where no new run is seen to start.
  const states = accounts[at].entries.filter(({ fact }) => fact.kind === "state");
  const end = Math.max(from, ...states.map(({ cell }) => cell.row.order + 1));
  const to = Math.min(Math.floor(own[at].to), end);
  if (all.length < 2 || !isOneBlock(reference) || !all.includes(own[0])) return { diagnosis, to };
  const isFound = diagnosis.verdict !== "correct" && !diagnosis.undecided;
  const statusOfOwn = (i: number): LoggedRun["status"] =>
    i === at && isFound ? "wrong" : statusOf(log, accounts[i]);
  const runs = all.flatMap(
    (run) => others.get(run) ?? [logged(run, statusOfOwn(own.indexOf(run)), true)],
  );
  const unknown = runs[runs.findLastIndex(({ given }) => given) + 1];
  const isRest =
    unknown && !unknown.inputs && all[all.indexOf(own[own.length - 1]) + 1].header !== "other";
  if (diagnosis.stopsAfter !== undefined && isRest) {
    const why = `The values are right as far as they go, but those from ${describeSource(unknown.from, log.printed.timescale)} on may be the rest of this run, and wrong.`;
    const { stopsAfter: _, ...known } = diagnosis;
    return { diagnosis: { ...known, ...undecided(why, "Print the output too."), runs }, to };
  }
  const failed = diagnosis.verdict === "correct" && runs.find(({ status }) => status === "wrong");
  const other =
    failed &&
    ({
      verdict: "unexplained",
      summary: `The run of these inputs is right, but another is not: ${describeRun(failed, log.printed.timescale)}.`,
      next: "Diagnose the log with that run's inputs.",
    } as const);
  return { diagnosis: { ...diagnosis, runs, ...other }, to };
}

/** Each run of the block cipher in turn, up to the first that is not right. */
function diagnoseRounds(context: Context, blocks: readonly Uint8Array[]): Diagnosis {
  let diagnosis = conclude(
    context.inquiry,
    undecided("The input is empty, so the block cipher never runs.", "Give an input."),
  );
  let from = -Infinity;
  for (const [call, block] of blocks.entries()) {
    const next = diagnoseCall(context, block, call, from);
    if (next && (call === 0 || next.diagnosis.verdict !== "correct")) diagnosis = next.diagnosis;
    if (next?.diagnosis.verdict === "correct") {
      from = next.to;
      continue;
    }
    const right = `The block cipher is right for its first ${call === 1 ? "block" : plural(call, "block")}`;
    if (call > 0)
      diagnosis.notes.unshift(
        next ? `${right}.` : `${right}; the rounds of the next are not in the log.`,
      );
    break;
  }
  return diagnosis;
}

export function diagnoseLog(inquiry: Inquiry, text: string, observed?: Uint8Array): Diagnosis {
  const { reference, expected } = inquiry;
  const blocks = innerBlocks(reference, MAX_RUNS);
  const first = factsOf(reference, blocks[0] ?? reference.iv);
  const log = read(first, reference.key, text);
  const { warnings, timescale } = log.printed;
  const notes = [...warnings, ...(log.isPartial ? [TOO_LARGE] : [])];
  let diagnosis = diagnoseRounds({ inquiry, log }, blocks);

  // Right rounds do not make a right output: the mode or the padding may still be wrong.
  const printed =
    observed || isOneBlock(reference) ? undefined : printedOutput(log.printed, inquiry, first);
  const output = observed ?? printed?.bytes;
  const { verdict, traced, values, firstWrong } = diagnosis;
  const isBlank = diagnosis.undecided && !diagnosis.runs && !values.some(({ wrong }) => wrong);
  const isLater = verdict !== "correct" && traced?.block !== toHex(first.block);
  const isWrong = output && !equalBytes(output, expected);
  // A later block's rounds show its input, which many mistakes of the mode share.
  if (output && (isBlank || (isWrong && (verdict === "correct" || !firstWrong || isLater)))) {
    const own = diagnoseOutput(inquiry, output);
    if (printed?.isDoubtful && own.verdict !== "explained") {
      const why = `The right output is there, and so is another of its length: ${toHex(output).slice(0, 16)}…`;
      diagnosis = conclude(inquiry, undecided(why, "Give your own output, without the log."));
    } else if (!isLater || !firstWrong || own.verdict === "explained") {
      notes.push(
        verdict === "correct"
          ? "The rounds in the log are right, so this is from the output."
          : "This is from the output, and not from the rounds.",
      );
      diagnosis = own.verdict === "unexplained" ? { ...own, ...partlyRight(inquiry, output) } : own;
    }
  } else if (verdict === "correct" && output && diagnosis.stopsAfter !== undefined) {
    const { stopsAfter: _, ...rest } = diagnosis;
    diagnosis = {
      ...rest,
      summary: "Your log is right as far as it shows the rounds, and so is the output.",
      next: null,
    };
  } else if (verdict === "correct" && !output && !isOneBlock(reference)) {
    diagnosis = {
      ...diagnosis,
      summary:
        "Your log is right as far as it goes. It shows the block cipher, but not the whole output.",
      stopsAfter: diagnosis.stopsAfter ?? lastRound(reference.cipher),
      next: "Give the whole output too, to check the mode and the padding.",
    };
  }
  return { ...diagnosis, notes: [...notes, ...diagnosis.notes], ...(timescale && { timescale }) };
}
