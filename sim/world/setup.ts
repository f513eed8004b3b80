import { MINUTE, SECOND } from "@checkweigh/domain";
import type { Files } from "../ports/git";
import type { Random } from "../time/random";
import { chooseRates, type Rates } from "./faults";

/** What an issue's agent does when no fault strikes. */
export type Task = "plain" | "todos" | "question" | "conflict" | "protected" | "proposal" | "phases";

/** All that a seed decides before its world begins. */
export interface Setup {
  mode: "liveness" | "safety";
  tasks: Task[];
  agents: number;
  /** With a token, the maintainer and Checkweigh share a login. */
  credential: "app" | "token";
  merge: "high" | "low";
  hasTests: boolean;
  hasWebhooks: boolean;
  /** The longest that checks take; null where there is no CI. */
  checksMs: number | null;
  lagMs: number;
  /** When faults stop. */
  calmMs: number;
  rates: Rates;
}

const TASKS: Task[] = [
  "plain",
  "plain",
  "plain",
  "todos",
  "todos",
  "question",
  "question",
  "protected",
  "proposal",
];

function chooseTasks(random: Random): Task[] {
  if (random.chance(0.03)) return ["phases"];
  if (random.chance(0.05)) return ["conflict", "conflict"];
  const count = random.chance(0.8) ? 1 : random.pick([2, 2, 2, 3]);
  return Array.from({ length: count }, () => random.pick(TASKS));
}

export function chooseSetup(random: Random): Setup {
  const isMild = random.chance(0.3);
  return {
    mode: isMild ? "liveness" : "safety",
    tasks: chooseTasks(random),
    agents: random.between(1, 2),
    credential: random.pick(["app", "token"]),
    merge: random.pick(["high", "high", "low"]),
    hasTests: random.chance(0.5),
    hasWebhooks: random.chance(0.6),
    checksMs: random.pick([null, 20, 20, 30 * SECOND]),
    lagMs: random.pick([5, 20]) * SECOND,
    calmMs: random.between(2 * MINUTE, 10 * MINUTE),
    rates: chooseRates(random, isMild),
  };
}

export function filesOf({ merge, hasTests, checksMs }: Setup): Files {
  return {
    "README.md": "Shop\n",
    ".checkweigh.yml": `risk: { merge: ${merge} }\ntests: [${hasTests ? "check" : ""}]\n`,
    ...(checksMs === null ? {} : { ".github/workflows/ci.yml": "on: pull_request\n" }),
  };
}
