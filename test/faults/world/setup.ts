import { MINUTE, SECOND, type Capabilities } from "@checkweigh/domain";
import type { Files } from "../ports/git";
import type { Random } from "../time/random";
import { chooseRates, type Rates } from "./faults";
import { chooseCapabilities } from "./forges";

/** What an issue's agent does when no fault strikes. */
export type Task = "plain" | "todos" | "question" | "conflict" | "docs" | "protected" | "proposal" | "phases";

export const POISONS = ["readsThrow", "readsHang", "gitThrows", "gitHangs", "agentHangs"] as const;

/** The file that the `docs` task edits, and that the base may move to a protected path. */
export const DOCS = "docs/ci.yml";

/** All that a seed decides before its world begins. */
export interface Setup {
  mode: "liveness" | "safety";
  capabilities: Capabilities;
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
  /** The policy names a project, whether or not the forge has any. */
  hasProject: boolean;
  /** No worker has a key, so only the forge can sign, and only for an App. */
  requiresSignatures: boolean;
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

function chooseTasks(random: Random, hasSeveral: boolean, isTrain: boolean, maySplit: boolean): Task[] {
  if (!hasSeveral && maySplit && random.chance(0.05)) return ["phases"];
  if (random.chance(isTrain ? 0.15 : 0.04)) return ["conflict", "conflict"];
  const count = !hasSeveral && random.chance(0.85) ? 1 : random.pick([2, 2, 2, 3]);
  return Array.from({ length: count }, () => random.pick(TASKS));
}

export function chooseSetup(random: Random): Setup {
  const isMild = random.chance(0.3);
  const delivery = random.chance(0.2) ? "train" : "pr";
  const isPoisoned = isMild && random.chance(0.2);
  const capabilities = chooseCapabilities(random);
  const credential = random.pick(["app", "token"]);
  // In liveness mode nothing is asked for that the forge cannot do.
  const maySign = !isMild || (capabilities.apiCommits && credential === "app");
  return {
    mode: isMild ? "liveness" : "safety",
    capabilities,
    tasks: chooseTasks(
      random,
      isPoisoned || (delivery === "train" && random.chance(0.5)),
      delivery === "train",
      !isMild || capabilities.subIssues,
    ),
    agents: random.between(1, 2),
    credential,
    merge: random.pick(["high", "high", "low"]),
    delivery,
    queueMs:
      capabilities.queue && random.chance(0.45) ? random.pick([5 * SECOND, 5 * MINUTE, 5 * MINUTE]) : null,
    reviews: random.pick(["none", "none", "none", "advisory", "counted"]),
    poison: isPoisoned
      ? { kind: random.pick(POISONS), fromMs: random.between(0, random.pick([10 * SECOND, MINUTE])) }
      : null,
    hasProject: random.chance(0.15),
    requiresSignatures: maySign && random.chance(0.1),
    hasTests: random.chance(0.5),
    hasWebhooks: random.chance(0.6),
    checksMs: random.pick([null, 20, 20, 30 * SECOND]),
    lateCheck: random.pick([null, null, null, null, "queued", "usual"]),
    lagMs: random.pick([5, 20]) * SECOND,
    calmMs: random.between(2 * MINUTE, 10 * MINUTE),
    rates: chooseRates(random, isMild),
  };
}

export function policyOf({ merge, hasTests, delivery, reviews, hasProject }: Setup): string {
  return [
    `risk: { merge: ${merge} }`,
    `tests: [${hasTests ? "check" : ""}]`,
    `delivery: ${delivery}`,
    ...(hasProject ? ["project: { number: 1 }"] : []),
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
