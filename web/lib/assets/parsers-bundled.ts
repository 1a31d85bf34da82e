import { printParseErrorCode, visit } from "jsonc-parser";
import { isAlias, isMap, isScalar, isSeq, LineCounter, parseAllDocuments } from "yaml";

const YAML = { isAlias, isMap, isScalar, isSeq, LineCounter, parseAllDocuments };
const JSONC = { printParseErrorCode, visit };

export const loadYaml = (): typeof YAML => YAML;
export const loadJsonc = (): typeof JSONC => JSONC;
