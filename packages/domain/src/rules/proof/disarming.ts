import type { FileText } from "./change";
import { tidy, type DeclaredTest } from "./declared-tests";

/** Wherever it stands, this can turn every assertion off, or end the run as a pass. */
const SUBVERTS =
  /^(?:global(?:This)?\.)?(?:assert|expect|should|chai|t|Test|(?:unittest\.)?TestCase|require\(""\))(?:\.\w+|\[""\])+ ?=[^=>]|^global(?:This)?\.(?:assert|expect|it|test) ?=[^=]|\b(?:process|sys|os)\._?exit\(0?\)|\bprocess\.exitCode ?= ?0/;
/** Before an assertion, this can pass over it, swallow its failure or change what it compares. */
const STEERS =
  /^(?:\} ?)?(?:return|try|begin|if|unless|while|for|with|continue|break|exit|goto)\b|^[\w.[\]"]+ ?=[^=>]/;

/**
 * The index of the first added line that may keep an assertion of the base's from failing, though that is still there.
 * `added` are the head's new lines, by index.
 */
export function firstDisarming(
  { head }: FileText,
  added: Set<number>,
  declared: DeclaredTest[],
  isAssertion: (line: string) => boolean,
): number | undefined {
  const starts = new Set(declared.map(({ index }) => index));
  let [first, guardsOldAssertion] = [undefined as number | undefined, false];
  for (let index = head.bare.length - 1; index >= 0; index--) {
    const line = tidy(head.bare[index] ?? "").replace(/(["'`]).*?\1/g, '""');
    if (starts.has(index)) guardsOldAssertion = false;
    else if (!added.has(index)) guardsOldAssertion ||= isAssertion(line);
    else if (SUBVERTS.test(line) || (guardsOldAssertion && STEERS.test(line))) first = index;
  }
  return first;
}
