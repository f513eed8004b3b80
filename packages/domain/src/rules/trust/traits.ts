import type { DiffSummary } from "../../words/snapshot/diff";
import { verdictForPolicy, type ProofReport, type ProofVerdict } from "../proof/report";
import { changedLines } from "../risk/grade";
import { pathMatcher, touchedPaths } from "../risk/grade-paths";

/** Stored traits name an area and not its globs. To change the globs, add an area with another name. */
export const AREAS = {
  docs: ["docs/**", "**/*.md"],
  tests: ["**/{test,tests,__tests__}/**", "**/*{.,_}{test,spec}.*", "**/test_*.py"],
};
export type Area = keyof typeof AREAS;

const MATCHERS = (Object.keys(AREAS) as Area[]).map((area) => ({
  area,
  matches: pathMatcher(AREAS[area], { anyCase: false }),
}));

/** What a merge rule can ask of a change. */
export interface Traits {
  /** The digest of its diff. */
  change: string;
  /** Each area that holds all of its paths. */
  areas: Area[];
  lines: number;
  /** Null while no proof of it has ended. `untestedLines` includes those that the proof did not reach. */
  proof: { verdict: ProofVerdict; untestedLines: number } | null;
}

export function traitsOf({ digest, files }: DiffSummary, proof: ProofReport | null): Traits {
  const paths = touchedPaths(files);
  return {
    change: digest,
    areas: MATCHERS.filter(({ matches }) => paths.length > 0 && paths.every(matches)).map(({ area }) => area),
    lines: changedLines({ files }),
    proof: proof && {
      verdict: verdictForPolicy(proof),
      untestedLines: proof.untestedLines + proof.unreachedLines,
    },
  };
}
