import type { Repository } from "../../words/snapshot/repository";
import { aboard, type Lineup, type Trial } from "./work";

export type Search =
  | { do: "test"; length: number }
  /** `index` is of the last member of the first red prefix. */
  | { do: "eject"; index: number; failure: string }
  | { do: "blameBase"; failure: string };

export function searchOf(lineup: Lineup, { baseChecks }: Repository): Search {
  const isBaseGreen =
    baseChecks.length > 0 && baseChecks.every(({ status }) => status === "passed" || status === "neutral");
  return nextTrial(
    aboard(lineup).map(({ head }) => head),
    lineup.trials,
    isBaseGreen,
  );
}

/** What to try next, given how the prefixes tried so far have ended. With no red one, it is the whole train. */
export function nextTrial(heads: string[], trials: Trial[], isBaseGreen: boolean): Search {
  const known = trials.filter((trial) => trial.heads.every((head, index) => head === heads[index]));
  const [red] = known
    .filter(({ failure }) => failure !== null)
    .sort((a, b) => a.heads.length - b.heads.length);
  if (!red || red.failure === null) return { do: "test", length: heads.length };

  const high = red.heads.length;
  if (high === 0) return { do: "blameBase", failure: red.failure };
  const green = known
    .filter(({ failure, heads }) => failure === null && heads.length < high)
    .map(({ heads }) => heads.length);
  const low = Math.max(isBaseGreen ? 0 : -1, ...green);
  if (high - low === 1) return { do: "eject", index: high - 1, failure: red.failure };
  // The base alone is tried only when the first member would otherwise take the blame.
  return { do: "test", length: high === 1 ? 0 : Math.floor((Math.max(low, 0) + high) / 2) };
}
