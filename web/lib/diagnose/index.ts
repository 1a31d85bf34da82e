export { diagnose } from "./diagnose.ts";
export type {
  Diagnosis,
  Explanation,
  FirstWrong,
  LoggedRun,
  NotUnderstood,
  Verdict,
} from "./diagnosis.ts";
export { explainRuns, type RunsOptions } from "./from-output.ts";
export type { Cause } from "./mistakes/mistake.ts";
export type { DiagnoseOptions } from "./options.ts";
export { type Moment, rightMoments } from "./sponge/moments.ts";
export { explainSpongeRuns, type SpongeRun } from "./sponge/search.ts";
