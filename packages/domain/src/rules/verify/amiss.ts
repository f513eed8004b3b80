import { hasName } from "../../words/text/names";
import type { FieldDiff } from "./tree";

/** The members of a list that were missing, or that should have been. */
export function namesAmiss({ expected, actual, comparison }: FieldDiff): string[] {
  return strings(expected).filter((name) => hasName(strings(actual), name) === (comparison === "absent"));
}

function strings(value: unknown): string[] {
  return Array.isArray(value) ? value.map(String) : [];
}
