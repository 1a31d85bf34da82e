import { Fragment, type ReactElement } from "react";
import type { Cipher } from "../../lib/ciphers/registry.ts";
import { isKeyless } from "../../lib/ciphers/traceable.ts";
import {
  type Diagnosis,
  describePlace,
  describeRun,
  describeSource,
  describeUnread,
  type Explanation,
  type SeparatingInput,
} from "../../lib/diagnose/diagnosis.ts";
import { toHex } from "../../lib/text/hex.ts";
import { plural } from "../../lib/text/quantities.ts";
import { Panel } from "../ui/layout.tsx";
import { Badge, Notice, Origin } from "../ui/notices.tsx";
import { href } from "../ui/route.ts";
import { Against, Digits } from "./Digits.tsx";
import styles from "./diagnose.module.css";
import { parametersOf, type View } from "./view.ts";

const VERDICTS = {
  correct: { title: "Correct", tone: "good" },
  explained: { title: "Explained", tone: "bad" },
  located: { title: "Located", tone: "bad" },
  unexplained: { title: "Unexplained", tone: "warn" },
} as const;

function headingOf({ verdict, undecided, stopsAfter }: Diagnosis): { title: string; tone: string } {
  const heading = VERDICTS[verdict];
  if (undecided) return { ...heading, title: "Can't tell" };
  const isCut = verdict === "correct" && stopsAfter !== undefined;
  return isCut ? { ...heading, title: "Correct as far as it goes" } : heading;
}

function ExplanationItem({
  cipher,
  explanation,
}: {
  cipher: Cipher;
  explanation: Explanation;
}): ReactElement {
  const { mistakes, firstAffected: first } = explanation;
  return (
    <li>
      {mistakes.map(({ cause, did, right }) => (
        <div key={did}>
          <p>
            <strong>{did}</strong> <Badge>{cause}</Badge>
          </p>
          <p>What is right: {right}</p>
        </div>
      ))}
      <p className="muted">
        {first
          ? `It first shows in ${describePlace(cipher, first.round, first.step)}.`
          : !isKeyless(cipher) && "The block cipher's rounds are right."}
      </p>
    </li>
  );
}

function TellApart({ view, probe }: { view: View; probe: SeparatingInput }): ReactElement {
  const { key, iv, ad, input, correct, outputs } = probe;
  const rows = [
    ["Key", key],
    ["IV", iv],
    [key ? "Associated data" : "Customization", ad],
    ["Input", input],
    ["Right output", correct],
  ];
  const link = href("diagnose", {
    ...parametersOf(view),
    key,
    iv,
    ...(ad !== undefined && { ad }),
    input,
    from: undefined,
    observed: undefined,
  });
  return (
    <div className="stack">
      <h3>To tell them apart, run your implementation on this</h3>
      <dl className={styles.pairs}>
        {[...rows, ...outputs.map((output, i) => [`Output under ${i + 1}`, output])].map(
          ([name, hex]) =>
            hex && (
              <Fragment key={name}>
                <dt>{name}</dt>
                <dd>
                  <Digits hex={hex} />
                </dd>
              </Fragment>
            ),
        )}
      </dl>
      <p>
        <a href={link}>Diagnose its output on these inputs</a>
      </p>
    </div>
  );
}

/** The runs that a log holds, and the values in it that were not checked. */
function Coverage({ view, diagnosis }: { view: View; diagnosis: Diagnosis }): ReactElement {
  const { runs = [], notUnderstood = [], timescale } = diagnosis;
  return (
    <>
      {runs.length > 0 && (
        <div>
          <h3>Runs in the log</h3>
          <ol className={styles.coverage}>
            {runs.map((run, i) => (
              <li key={i}>
                {describeRun(run, timescale)}{" "}
                {run.inputs && (
                  <a href={href("diagnose", { ...parametersOf(view), ...run.inputs })}>
                    Diagnose this run
                  </a>
                )}
              </li>
            ))}
          </ol>
        </div>
      )}
      {notUnderstood.length > 0 && (
        <div>
          <h3>Not understood, and so not checked</h3>
          <ul className={styles.coverage}>
            {notUnderstood.map((values, i) => (
              <li key={i}>{describeUnread(values, timescale)}</li>
            ))}
          </ul>
        </div>
      )}
    </>
  );
}

export function Findings({ view, diagnosis }: { view: View; diagnosis: Diagnosis }): ReactElement {
  const { verdict, explanations, firstWrong, tellApart, next } = diagnosis;
  const { title, tone } = headingOf(diagnosis);
  const yours = diagnosis.undecided ? "Printed" : "Yours";
  const source = firstWrong && describeSource(firstWrong, diagnosis.timescale);
  const bits = firstWrong?.bits.toReversed() ?? [];
  return (
    <Panel
      title={<span className={tone === "warn" ? undefined : `tone-${tone}`}>{title}</span>}
      aside={<Origin kind="computed" />}
    >
      <p role="status">{diagnosis.summary}</p>
      <div className={styles.findings}>
        {(explanations.length > 0 || diagnosis.pattern) && (
          <div>
            {diagnosis.pattern && <strong>{diagnosis.pattern}</strong>}
            {explanations.length > 0 && (
              <ol
                className={styles.explanations}
                data-single={explanations.length === 1}
                aria-label="Explanations"
              >
                {explanations.map((explanation) => (
                  <ExplanationItem
                    key={explanation.detail}
                    cipher={view.cipher}
                    explanation={explanation}
                  />
                ))}
              </ol>
            )}
          </div>
        )}
        {view.from === "output" && verdict !== "correct" && (
          <Against
            yours={toHex(view.observed)}
            right={diagnosis.expected}
            names={["Your output", "Right output"]}
          />
        )}
        {view.from === "log" && firstWrong && (
          <div>
            <p>
              {diagnosis.undecided ? "Suspect" : "First wrong"}:{" "}
              {describePlace(view.cipher, firstWrong.round, firstWrong.step)}
              {source &&
                (firstWrong.inferred
                  ? `. The log does not print it; see ${source}.`
                  : `, ${source}`)}
            </p>
            {firstWrong.observed && firstWrong.correct && (
              <Against
                yours={firstWrong.observed}
                right={firstWrong.correct}
                names={[firstWrong.inferred ? "Yours (inferred)" : yours, "Right"]}
              />
            )}
            {bits.length > 0 && (
              <p className="muted small">
                {plural(bits.length, "wrong bit")}
                {bits.length <= 12 && `: ${bits.join(", ")}`}
              </p>
            )}
          </div>
        )}
      </div>
      {tellApart && <TellApart view={view} probe={tellApart} />}
      <Coverage view={view} diagnosis={diagnosis} />
      {diagnosis.notes.map((note) => (
        <Notice key={note}>{note}</Notice>
      ))}
      {next && (
        <p className={styles.next}>
          <strong>Next:</strong> {next}
        </p>
      )}
    </Panel>
  );
}
