import { MINUTE, SECOND, type Capabilities } from "@checkweigh/domain";
import type { Files } from "../ports/git";
import type { Random } from "../time/random";
import { chooseRates, type Rates } from "./faults";
import { chooseCapabilities } from "./forges";

/** What an issue's agent does when no fault strikes. */
export type Task =
  | "plain"
  | "todos"
  | "question"
  | "conflict"
  | "docs"
  | "protected"
  | "proposal"
  | "phases"
  | "breaksBase"
  | "weakTest";

/** Where a task comes from and goes: an issue, one for another base, or a colleague's pull request. */
export type Route = "issue" | "release" | "adopted";

export const POISONS = ["readsThrow", "readsHang", "gitThrows", "gitHangs", "agentHangs"] as const;

/** The file that the `docs` task edits, and that the base may move to a protected path. */
export const DOCS = "docs/ci.yml";

/** The title of the schedule, which comes due one and four minutes into a world. */
export const CHORE = "Sweep up";

/** All that a seed decides before its world begins. */
export interface Setup {
  mode: "liveness" | "safety";
  capabilities: Capabilities;
  tasks: Task[];
  /** One for each task. */
  routes: Route[];
  /** The policy has a schedule that comes due twice. */
  hasChore: boolean;
  /** What a person asks for in a discussion. */
  discussion: "/research" | "/plan" | null;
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
  proof: "off" | "informs" | "required";
  hasWebhooks: boolean;
  /** The longest that checks take; null where there is no CI. */
  checksMs: number | null;
  /** A second check, minutes after the first. Until then it shows as queued, or only earlier pull requests tell of it. */
  lateCheck: "queued" | "usual" | null;
  /** A check also runs on each commit of a base, where it can fail for work that passed on its pull request. */
  checksBases: boolean;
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
  const hasSeveral = isPoisoned || (delivery === "train" && random.chance(0.5));
  const hasTests = random.chance(0.5);
  const proof = hasTests ? random.pick(["off", "off", "informs", "required"]) : "off";
  const checksMs = random.pick([null, 20, 20, 30 * SECOND]);
  const checksBases = checksMs !== null && random.chance(0.25);
  const tasks = chooseTasks(random, hasSeveral, delivery === "train", !isMild || capabilities.subIssues).map(
    (task) => {
      if (task === "phases" || task === "conflict") return task;
      if (checksBases && random.chance(0.5)) return "breaksBase";
      return proof !== "off" && random.chance(0.25) ? "weakTest" : task;
    },
  );
  return {
    mode: isMild ? "liveness" : "safety",
    capabilities,
    tasks,
    // The poison is in the calls for an issue.
    routes: tasks.map(() =>
      isPoisoned || random.chance(0.78) ? "issue" : random.pick(["release", "adopted"]),
    ),
    hasChore: random.chance(0.04),
    discussion: capabilities.discussions && random.chance(0.1) ? random.pick(["/research", "/plan"]) : null,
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
    hasTests,
    proof,
    hasWebhooks: random.chance(0.6),
    checksMs,
    checksBases,
    lateCheck: random.pick([null, null, null, null, "queued", "usual"]),
    lagMs: random.pick([5, 20]) * SECOND,
    calmMs: random.between(2 * MINUTE, 10 * MINUTE),
    rates: chooseRates(random, isMild),
  };
}

export function policyOf({ merge, hasTests, delivery, reviews, hasProject, proof, hasChore }: Setup): string {
  return [
    `risk: { merge: ${merge} }`,
    `tests: [${hasTests ? "check" : ""}]`,
    `delivery: ${delivery}`,
    ...(hasProject ? ["project: { number: 1 }"] : []),
    `proof: ${proof === "off" ? false : `{ require: ${proof === "required"} }`}`,
    ...(hasChore ? [`schedules: [{ title: ${CHORE}, cron: "1,4 9 7 1 *", body: Sweep. }]`] : []),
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
