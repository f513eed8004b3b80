import { MINUTE, SECOND } from "@checkweigh/domain";
import type { Files } from "../ports/git";
import type { Random } from "../time/random";
import { chooseRates, type Rates } from "./faults";

/** What an issue's agent does when no fault strikes. */
export type Task = "plain" | "todos" | "question" | "conflict" | "docs" | "protected" | "proposal" | "phases";

export const POISONS = ["readsThrow", "readsHang", "gitThrows", "gitHangs", "agentHangs"] as const;

/** The file that the `docs` task edits, and that the base may move to a protected path. */
export const DOCS = "docs/ci.yml";

/** All that a seed decides before its world begins. */
export interface Setup {
  mode: "liveness" | "safety";
  tasks: Task[];
  agents: number;
  /** With a token, the maintainer and Checkweigh share a login. */
  credential: "app" | "token";
  merge: "high" | "low";
  delivery: "pr" | "train";
  /** The longest that a pull request stays in the merge queue; null where there is none. */
  queueMs: number | null;
  /** With `counted`, an approval on GitHub stands for one in the inbox. */
  reviews: "none" | "advisory" | "counted";
  /** What goes wrong with the first issue for ever, and from when. */
  poison: { kind: (typeof POISONS)[number]; fromMs: number } | null;
  hasTests: boolean;
  hasWebhooks: boolean;
  /** The longest that checks take; null where there is no CI. */
  checksMs: number | null;
  /** A second check, minutes after the first. Until then it shows as queued, or only earlier pull requests tell of it. */
  lateCheck: "queued" | "usual" | null;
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
  "docs",
  "docs",
  "protected",
  "proposal",
];

function chooseTasks(random: Random, hasSeveral: boolean, isTrain: boolean): Task[] {
  if (!hasSeveral && random.chance(0.03)) return ["phases"];
  if (random.chance(isTrain ? 0.15 : 0.04)) return ["conflict", "conflict"];
  const count = !hasSeveral && random.chance(0.85) ? 1 : random.pick([2, 2, 2, 3]);
  return Array.from({ length: count }, () => random.pick(TASKS));
}

export function chooseSetup(random: Random): Setup {
  const isMild = random.chance(0.3);
  const delivery = random.chance(0.2) ? "train" : "pr";
  const isPoisoned = isMild && random.chance(0.2);
  return {
    mode: isMild ? "liveness" : "safety",
    tasks: chooseTasks(
      random,
      isPoisoned || (delivery === "train" && random.chance(0.5)),
      delivery === "train",
    ),
    agents: random.between(1, 2),
    credential: random.pick(["app", "token"]),
    merge: random.pick(["high", "high", "low"]),
    delivery,
    queueMs: random.chance(0.3) ? random.pick([5 * SECOND, 5 * MINUTE, 5 * MINUTE]) : null,
    reviews: random.pick(["none", "none", "none", "advisory", "counted"]),
    poison: isPoisoned
      ? { kind: random.pick(POISONS), fromMs: random.between(0, random.pick([10 * SECOND, MINUTE])) }
      : null,
    hasTests: random.chance(0.5),
    hasWebhooks: random.chance(0.6),
    checksMs: random.pick([null, 20, 20, 30 * SECOND]),
    lateCheck: random.pick([null, null, null, null, "queued", "usual"]),
    lagMs: random.pick([5, 20]) * SECOND,
    calmMs: random.between(2 * MINUTE, 10 * MINUTE),
    rates: chooseRates(random, isMild),
  };
}

export function policyOf({ merge, hasTests, delivery, reviews }: Setup): string {
  return [
    `risk: { merge: ${merge} }`,
    `tests: [${hasTests ? "check" : ""}]`,
    `delivery: ${delivery}`,
    "train: { minutes: 0.25 }",
    `merge: { countGitHubApproval: ${reviews === "counted"} }\n`,
  ].join("\n");
}

export function filesOf(setup: Setup): Files {
  return {
    "README.md": "Shop\n",
    [DOCS]: "How the checks run\n",
    ".checkweigh.yml": policyOf(setup),
    ...(setup.checksMs === null ? {} : { ".github/workflows/ci.yml": "on: pull_request\n" }),
  };
}
