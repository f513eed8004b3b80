import { z } from "zod";
import { RUN_ROLES, type RunRole } from "../runs/run";
import { Budget } from "./budget-schema";
import { Proof } from "./proof-schema";
import { Risks } from "./risk-schema";
import { Env, Network, Services } from "./sandbox-schema";
import { Schedules } from "./schedule-schema";
import {
  choice,
  count,
  flag,
  Glob,
  Label,
  list,
  Login,
  minutes,
  optionalCount,
  section,
  Text,
} from "./schema-parts";

const Runner = Text.nullable().default(null);

const Reviewers = z
  .array(
    z.strictObject({
      name: Text.max(50).describe("Shown beside its verdicts."),
      focus: Text.default("general").describe("general, product, engineering, qa, research, or a sentence."),
      runner: Runner.describe("Its runner, if not the repository's."),
    }),
  )
  .min(1)
  .max(5)
  .superRefine((reviewers, context) => {
    const names = reviewers.map(({ name }) => name.toLowerCase());
    const twin = names.findIndex((name, index) => names.indexOf(name) < index);
    if (twin === -1) return;
    context.addIssue({
      code: "custom",
      path: [twin, "name"],
      message: "is used twice: give each reviewer its own",
    });
  });

const OwnPrompt = z.union([
  z.string(),
  z.strictObject({
    replace: Text.optional().describe("Takes the place of the built-in instructions."),
    append: z.string().optional().describe("Added at the end."),
  }),
]);

const promptOfEachRole = Object.fromEntries(
  RUN_ROLES.map((role) => [role, OwnPrompt.optional().describe(`For ${role} runs.`)]),
) as Record<RunRole, z.ZodOptional<typeof OwnPrompt>>;

const VERIFIED_FIELDS = [
  "projectStatus",
  "assignees",
  "reviewers",
  "reactions",
  "historyEntries",
  "labels",
] as const;

/** `.checkweigh.yml`. Its descriptions are what editors show. */
export const PolicyFile = z.strictObject({
  tests: list(Text, "Shell commands that must pass in a fresh clone of the change before an issue lands."),
  setup: list(Text, "Shell commands that prepare a workspace, such as installing dependencies."),
  format: list(Text, "Shell commands that format the agent's changes before they are tested and committed."),
  env: Env,
  services: Services,
  network: Network,
  baseline: flag(true, "Try set-up and tests on the default branch before the first run."),
  proof: Proof,
  delivery: choice(["pr", "train"], "pr", "Merge each pull request alone, or the green ones together."),
  train: section("When trains leave, with delivery: train.", {
    minutes: z
      .number()
      .positive()
      .max(100_000)
      .nullable()
      .default(60)
      .describe("How long a green issue waits for one. With null, only checkweigh train sends one."),
  }),
  shadow: flag(false, "Record plans and write nothing."),
  runner: Runner.describe("The name of a runner on the server, if not its default."),
  fallbackRunner: Runner.describe("The runner to use while the first is at its provider's usage limit."),
  mcpServers: list(Text, "Names of MCP servers, defined on the server, whose tools agents get."),
  prompts: section(
    "Text appended to a role's built-in prompt, or put in place of its instructions.",
    promptOfEachRole,
  ),
  labels: section("The labels that route an issue.", {
    ready: Label.default("route:ready").describe("Starts work."),
    review: Label.default("route:review").describe("Marks an issue that has landed."),
    humanOnly: Label.default("route:human-only").describe("Keeps Checkweigh away from an issue."),
    hold: Label.default("do-not-merge").describe("On an issue or a pull request, stops its merge."),
  }).refine(
    ({ ready, review, humanOnly }) =>
      new Set([ready, review, humanOnly].map((label) => label.toLowerCase())).size === 3,
    "must be three different labels",
  ),
  assignees: list(Login, "Logins assigned to an issue when work starts."),
  reviewers: list(Login, "Logins asked to review a pull request."),
  reviewBots: list(Login, "Bots whose review threads go to an agent."),
  readyBots: list(Login, "Bots whose ready label starts an issue, such as github-actions."),
  adopt: section("Other people's pull requests. A writer adopts any one with /lfg.", {
    bots: list(Login, "Bots whose pull requests are adopted unasked, such as dependabot."),
  }),
  secrets: section("Where else than on work from the default branch set-up gets the repository's secrets.", {
    adoptedFrom: list(Login, "On pull requests that these people or bots opened."),
    bases: list(Text, "On work for these base branches. * is any text."),
  }),
  schedules: Schedules,
  project: z
    .strictObject({
      number: z.int().min(1).describe("The number in the project's address."),
      field: Text.default("Status").describe("The single-select field that holds the status."),
    })
    .nullable()
    .default(null)
    .describe("An organization's Projects v2 board that mirrors each issue's status."),
  protectedPaths: list(Glob, "Globs whose change is Critical, added to the built-in ones."),
  risk: Risks,
  checks: section("Which checks count.", {
    ignore: list(
      Text,
      "Names of checks that are neither awaited nor mended, unless a rule requires them. * is any text.",
    ),
  }),
  merge: section("How pull requests are merged.", {
    method: z
      .enum(["squash", "merge", "rebase"])
      .nullable()
      .default(null)
      .describe("If unset, the first that the repository allows of squash, merge and rebase."),
    countGitHubApproval: flag(false, "Count an approving review of the head commit as the High approval."),
  }),
  pullTitle: choice(
    ["auto", "plain", "conventional"],
    "auto",
    "The style of pull request titles. auto follows the default branch's recent commits.",
  ),
  limits: section("Where work on an issue stops for a person.", {
    agents: z
      .int()
      .min(1)
      .nullable()
      .default(null)
      .describe("The most agents at work in this repository at once."),
    iterations: count(10, "Iterations on one issue."),
    failures: count(3, "Failures in a row on one issue."),
    runsWithoutProgress: count(3, "Runs in a row that make no progress."),
    runs: count(40, "Runs of every role in an item's whole life."),
    runMinutes: minutes(60, "The length of one run."),
    stallMinutes: minutes(15, "How long a run may print nothing."),
    memoryMb: optionalCount("The memory of one program with all its processes, in MB."),
    processes: optionalCount("The processes of one program at once."),
    workspaceMb: optionalCount("The size of one program's folder, home and temporary files, in MB."),
    diffLines: count(2000, "Changed lines past which risk.largeDiff applies."),
  }),
  budget: Budget,
  deadlines: section("Minutes that a wait may last before it reaches the inbox.", {
    firstCheck: minutes(10, "For the first check to be reported."),
    checks: minutes(120, "For checks to finish."),
    review: minutes(4320, "For a review."),
    agent: minutes(1440, "For a free agent."),
    dependency: minutes(10_080, "For an issue that blocks this one."),
  }),
  proposal: section("The written plan that agents draft and review before they implement.", {
    when: choice(["large", "always", "never"], "large", "Which issues get a proposal."),
    approval: choice(["person", "reviewers"], "person", "Who has the last word on a proposal."),
    rounds: count(3, "The most rounds of review."),
    rule: choice(["anyRejects", "allReject", "majority"], "anyRejects", "When reviewers send a draft back."),
    order: choice(["parallel", "sequence"], "parallel", "Whether reviewers run at once or in turn."),
    reviewers: Reviewers.prefault([{ name: "general" }]).describe("One to five reviewing agents."),
  }),
  review: section("An agent's review of the implementation before it lands.", {
    when: choice(["proposed", "always", "never"], "proposed", "proposed means issues that had a proposal."),
    rounds: count(2, "The most rounds of review."),
  }),
  verify: section("What a mismatch between prediction and result does.", {
    nonCritical: z
      .array(z.enum(VERIFIED_FIELDS))
      .default(["projectStatus", "assignees", "reviewers", "reactions"])
      .describe("Fields whose mismatch is recorded and does not hold the item."),
    warnBelowConfidence: z
      .number()
      .min(0)
      .max(1)
      .default(0)
      .describe("Below this confidence, a mismatch in agent-dependent fields only warns. 0 never warns."),
  }),
});

/** The JSON Schema that editors use. */
export function policyJsonSchema(): z.core.JSONSchema.JSONSchema {
  const schema = z.toJSONSchema(PolicyFile, { io: "input", target: "draft-7" });
  return { title: ".checkweigh.yml", description: "A repository's Checkweigh policy.", ...schema };
}
