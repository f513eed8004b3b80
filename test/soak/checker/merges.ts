import type { History, Merged } from "./history";
import { commandOf, entriesOf, repoOf, type Entry, type Json, type Log, type Step } from "./log";

/** A merge in git, with the step that sent it. */
export interface Merge extends Merged {
  history: History;
  log: Log;
  step: Step;
  head: string;
  /** When its write began for the last time. */
  began: Entry;
  /** The heads that it brings in: its own, or for a train its members'. */
  heads: string[];
}

export type Law =
  "one-tree" | "no-means-no" | "nothing-is-silent" | "only-what-was-seen" | "no-item-stops-another";
export type Breach = [law: Law, what: string];

/** Null if no step sent it. */
export function explain(log: Log, repo: string, history: History, merged: Merged): Merge | null {
  const step = log.steps.findLast(
    (one) =>
      repoOf(one.stream) === repo &&
      commandOf(one, "github.merge")?.pull === merged.pull &&
      entriesOf(one, "command.started").length > 0,
  );
  const began = step && entriesOf(step, "command.started").at(-1);
  if (!step || !began) return null;
  const head: string = commandOf(step, "github.merge").sha;
  const built = log.steps.findLast((one) => one.stream === step.stream && commandOf(one, "git.pushTrain"));
  const heads = built ? commandOf(built, "git.pushTrain").heads : [head];
  return { ...merged, history, log, step, head, began, heads };
}

export function breachesOf(merge: Merge): Breach[] {
  return [
    ...oneTree(merge).map((what): Breach => ["one-tree", what]),
    ...[...approval(merge), ...objections(merge)].map((what): Breach => ["no-means-no", what]),
    ...checks(merge).map((what): Breach => ["only-what-was-seen", what]),
  ];
}

const said = (findings: (string | false)[]): string[] => findings.filter((finding) => finding !== false);

function oneTree({ history, log, step, sha, parent, head, heads }: Merge): string[] {
  const { base, head: shownHead } = step.shown.change;
  const shownTree = history.mergedTree(base, shownHead);
  return said([
    history.mergedTree(parent, head) !== history.treeOf(sha) && `it is not ${head} merged into its parent`,
    (!shownTree || history.change(base, shownTree) !== history.change(parent, sha)) &&
      "it changes other lines than the plan showed",
    ...heads.map(
      (one) => wasPushedUntested(log, history.treeOf(one)) && `${one} was pushed with no passing tests`,
    ),
  ]);
}

/** A tree that a person or the forge made has no run. Its checks are what tested it. */
function wasPushedUntested({ steps }: Log, tree: string): boolean {
  const pushes = steps.filter((step) => commandOf(step, "git.push")?.tree === tree);
  const hasPassed = ({ event: { report } }: Entry): boolean =>
    report.change?.tree === tree &&
    report.tests.length > 0 &&
    report.tests.every((test: Json) => test.passed);
  return pushes.some(
    ({ stream }) =>
      !steps.some((step) => step.stream === stream && entriesOf(step, "run.ended").some(hasPassed)),
  );
}

/** The risk is taken from the policy and the paths in git, and not from the plan. */
function approval({ history, log, step, sha, parent, head, began }: Merge): string[] {
  const isCritical = history
    .changedPaths(parent, sha)
    .some((path) => /^\.(github\/|checkweigh\.yml)/.test(path));
  const isUnattended = /merge: low\b/.test(history.read(parent, ".checkweigh.yml"));
  if (isUnattended && !isCritical) return [];
  const approved = entriesOf(step, "step.approved").find(({ order }) => order < began.order);
  if (!approved) return ["nobody approved it"];
  const { actor, event } = approved;
  if (isCritical)
    return said([!(actor.role === "admin" && event.reason) && "no admin approved its protected path"]);
  const isReviewed = log
    .snapshotOf(step)
    .pull.reviews.some(
      ({ state, commit, author }: Json) =>
        state === "approved" && commit === head && author.canWrite && author.login === event.by,
    );
  return said([actor.kind !== "person" && !isReviewed && `${event.by} approved another commit, or none`]);
}

/** Who says no, and what takes it back. */
const SWITCHES = [
  { of: "item", no: "item.parked", yes: ["item.retried", "item.started"], name: "stopped" },
  { of: "repo", no: "repo.suspended", yes: ["repo.unsuspended"], name: "paused" },
  { of: "fleet", no: "fleet.suspended", yes: ["fleet.resumed"], name: "paused" },
] as const;

function objections({ log, step, heads, began }: Merge): string[] {
  const pushedBy = (head: string): string[] =>
    log.steps.flatMap((one) =>
      commandOf(one, "git.push") && entriesOf(one, "command.ended").some(({ event }) => event.made === head)
        ? one.stream
        : [],
    );
  const streams = {
    item: [...new Set([step.stream, ...heads.flatMap(pushedBy)])],
    repo: [`repo:${repoOf(step.stream)}`],
    fleet: ["fleet"],
  };
  const stands = (stream: string, no: string, yes: readonly string[]): boolean =>
    log.streams
      .get(stream)
      ?.findLast(({ order, event }) => order < began.order && [no, ...yes].includes(event.type))?.event
      .type === no;
  const wasRejected = log.steps.some(
    (one) =>
      heads.includes(commandOf(one, "github.merge")?.sha) && entriesOf(one, "step.rejected").length > 0,
  );
  const { issue, pull } = log.snapshotOf(step);
  return said([
    ...SWITCHES.flatMap(({ of, no, yes, name }) =>
      streams[of].map((stream) => stands(stream, no, yes) && `${stream} was ${name}`),
    ),
    wasRejected && entriesOf(step, "step.approved").length === 0 && "its commit had been rejected",
    [...(issue?.labels ?? []), ...pull.labels].includes("do-not-merge") && "it had the hold label",
  ]);
}

/** Every head in a soak gets a check, so none may merge as "no checks were reported". */
function checks({ log, step, head }: Merge): string[] {
  const { pull } = log.snapshotOf(step);
  const hasPassed =
    pull.headSha === head &&
    pull.checks?.length > 0 &&
    pull.checks.every(({ status }: Json) => status === "passed");
  return said([!hasPassed && `its checks had not passed on ${head}`]);
}
