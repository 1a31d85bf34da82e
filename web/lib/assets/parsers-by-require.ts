import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/** The parsers are 80 files, and loading them would add a third to the time of a small check. */
export const loadYaml = (): typeof import("yaml") => require("yaml");
export const loadJsonc = (): typeof import("jsonc-parser") => require("jsonc-parser");
