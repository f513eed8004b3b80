import { hasName } from "../../../words/text/names";
import { trustedText } from "../intake/text";
import { baseOf, hasLabel, type IssueInput } from "../snapshot";

const MENDING = ["fix", "repair", "mend", "unbreak", "red", "broken", "fails", "failing", "failure", "green"];
const WHAT_BREAKS = ["ci", "build", "tests", "checks"];

/**
 * Whether the issue is there to mend its red base: it is labelled as an unblocker, or its title speaks of mending the
 * base, its CI or a check that fails there. A wrong yes costs one run.
 */
export function mendsBase(input: IssueInput): boolean {
  const { name, checks } = baseOf(input.snapshot);
  const words = wordsOf(trustedText(input).title);
  const failing = checks.filter(({ status }) => status === "failed").map((check) => check.name);
  const isNamed = (subject: string): boolean =>
    wordsOf(subject)
      .slice(0, 1)
      .some((word) => hasName(words, word));
  return (
    hasLabel(input, "route:unblocker") ||
    (MENDING.some(isNamed) && [name, ...WHAT_BREAKS, ...failing].some(isNamed))
  );
}

function wordsOf(text: string): string[] {
  return text.match(/[\p{L}\d]+/gu) ?? [];
}
