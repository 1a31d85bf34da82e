/** Says so when a file belongs to Ascon v1.2, which its name seldom does. */
import { listOf, plural } from "../../text/quantities.ts";
import { ASCON, isBeforeStandard } from "../read/ascon-names.ts";
import type { CheckedRecord } from "../report.ts";

export function versionWarnings(records: readonly CheckedRecord[]): string[] {
  return ASCON.filter(isBeforeStandard).flatMap(({ id, name, keyBits }) => {
    const count = records.filter(({ cipher, status, reason }) =>
      status === "passed" ? cipher === id : reason.endsWith(`passes as ${name}.`),
    ).length;
    if (count === 0) return [];
    const standard = keyBits > 0 ? ["Ascon-AEAD128"] : ["Ascon-Hash256", "Ascon-XOF128"];
    return `${plural(count, "vector")} ${count === 1 ? "is" : "are"} of ${name}, from before the standard. NIST SP 800-232 changed the byte order, the IVs and the padding, so right code for ${listOf(standard)} gives other values.`;
  });
}
