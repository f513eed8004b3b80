import { isActive, issueId, kindOf, type Command, type ItemState } from "@checkweigh/domain";
import { REPO, type StoredPull } from "../../ports/github/hub";
import { POISONED_ITEM } from "../../world/poison";
import type { No, World } from "../../world/world";
import { isHeldInQueue } from "../bases";

const LAW = "no-means-no";

/** What carries out a stop, and answers the commands of someone who has stopped an item. */
const ANSWERS: Command["kind"][] = ["github.react", "github.comment", "github.deleteComment"];

/** The status comment goes by the orders that its look began with. */
const PLANNING_MS = 1000;

/** A prover looks every two seconds, and a look can fail. */
const PROVER_MS = 4000;

/** After a no, nothing begins but what carries it out, nothing stays queued, and a rejected commit does not merge. */
export function watchNoMeansNo(world: World): void {
  const { hub, time, hindrances, items } = world;
  const standing = new Map<No, number>();
  /** By item: how many requests to go on it has yet to take. */
  const retries = new Map<string, number>();
  /** When each commit was rejected. */
  const rejected = new Map<string, number>();
  /** A train makes a new commit each time, so it is known by its tree. */
  const subjectOf = (branch = "", sha = ""): string =>
    branch.startsWith("train/") ? hub.commits.commit(sha).tree : sha;
  const itemOfStep = new Map<string, string>();

  const covering = (ids: string[]): [No, number][] =>
    [...standing].filter(([{ item }]) => item === null || ids.includes(item));

  /** The issues whose work a pull request holds, by the files that their agents wrote. */
  function issuesIn({ head, headSha, base }: StoredPull): string[] {
    const { files } = hub.commits.compare(hub.site.branches[base] ?? "", headSha).diff;
    const numbers = head.startsWith("train/")
      ? files.map(({ path }) => /^issue-(\d+)\.txt$/.exec(path)?.[1])
      : [];
    return numbers.flatMap((number) => (number ? issueId(REPO, Number(number)) : []));
  }

  /** A person has since closed or merged it, so that only tidying up is left. */
  function isOver(state: ItemState): boolean {
    const { key } = state;
    const isOwn = (head: string): boolean =>
      key.kind === "issue" ? head.endsWith(`/${key.number}`) : head.startsWith(`${key.kind}/${key.number}-`);
    const pull = Object.values(hub.site.pulls).findLast(({ head }) => isOwn(head));
    const isClosed = key.kind === "issue" && hub.site.issues[key.number]?.state === "closed";
    return !isActive(state) || isClosed || (pull !== undefined && pull.state !== "open");
  }

  function allows({ kind }: No, command: Command, state: ItemState): boolean {
    if (kind === "disconnect") return false;
    if (command.kind === "github.dequeue") return true;
    if (kind === "label") return command.kind !== "github.merge" && command.kind !== "github.enqueue";
    // It puts back a person's edit that it overwrote before the no. In a pause, only on its way to leaving the queue.
    if (command.kind === "github.editBody" && state.step?.reopenings)
      return kind !== "pause" || Boolean(kindOf(state.key).holdsQueuePlace?.(state));
    // A person has asked for a rollback, a reset or a withdrawal, and none of them takes the work further.
    if (state.hold?.phase === "rollingBack") return kind === "stop" || kind === "humanOnly";
    if (kind !== "stop") return false;
    // Tidying only closes a phase that a late write doubled.
    // What follows a train's merge, or the end of a train or a revert, only cleans up.
    if (
      ["reset", "withdraw", "tidy", "finish", "callOff", "lookInto", "withdrawRevert"].includes(
        state.step?.plan.transition ?? "",
      )
    )
      return true;
    // The board shows that a `/stop` or a `/retry` was taken.
    if (command.kind === "github.setStatus" && state.step?.plan.transition === "acceptCommand") return true;
    return ANSWERS.includes(command.kind) || (isOver(state) && command.kind !== "agent.run");
  }

  function checkProof(item: string, does: string, wasKnown: (no: No, since: number) => boolean): void {
    for (const [no, since] of covering([item]))
      if (no.kind !== "label" && wasKnown(no, since))
        world.fail(
          LAW,
          `The proof of ${item} ${does} ${time.ms - since} ms after a ${no.kind} (${no.where}).`,
        );
  }

  // A proof that is running reads only the store, so it hears of a no on the forge once its item has.
  world.on("trial", (item) =>
    checkProof(item, "runs the tests", ({ where }, since) =>
      where === "dashboard"
        ? since < hindrances.knownBy(time.ms - PROVER_MS, where)
        : hindrances.couldReact(since, time.ms),
    ),
  );

  world.on("saidNo", (no) => {
    standing.set(no, time.ms);
    const isMidStep = ([id, { step }]: [string, ItemState]): boolean =>
      (no.item ?? id) === id && step?.status === "executing";
    if ([...items].some(isMidStep)) world.reached.add("noDuringStep");
  });
  world.on("relenting", (no) => standing.delete(no));
  world.on("retrying", (item) => retries.set(item, (retries.get(item) ?? 0) + 1));
  world.on("rejected", ({ plan: { commands, restsOn } }) => {
    if (commands.some(({ kind }) => kind === "github.merge" || kind === "github.enqueue"))
      rejected.set(subjectOf(restsOn.branch, restsOn.head), time.ms);
  });
  world.on(
    "approving",
    ({ plan: { restsOn } }) => restsOn.head && rejected.delete(subjectOf(restsOn.branch, restsOn.head)),
  );

  world.on("event", ({ event, stream, after }) => {
    if (event.type === "step.planned") itemOfStep.set(event.id, stream);
    const owed = retries.get(stream) ?? 0;
    if ((event.type === "item.retried" || event.type === "item.started") && owed > 0) {
      retries.set(stream, owed - 1);
      for (const [no] of covering([stream])) if (no.kind === "stop") standing.delete(no);
    }

    // A stop ends with the work that it was about. A chore's next slot is new work, and so is what an approved revert reopens.
    const isDone =
      event.type === "item.finished" && (event.outcome === "merged" || after.key.kind === "chore");
    for (const [no] of isDone ? covering([stream]) : [])
      if (no.kind === "stop" && no.where === "dashboard") standing.delete(no);

    // A `/stop` on an issue whose phases have begun is answered with a reply that names the phases to stop. One
    // on an issue that is over is answered too, and does not hold if a revert reopens the issue.
    if (
      event.type === "step.judged" &&
      (after.stage === "phases" || !isActive(after)) &&
      after.step?.plan.summary.includes("why /stop")
    ) {
      const [no] =
        covering([stream]).find(([{ kind, where }]) => kind === "stop" && where === "github") ?? [];
      if (no) standing.delete(no);
    }

    for (const [no, since] of event.type === "status.sent" ? covering([stream]) : []) {
      if (
        no.kind !== "stop" &&
        no.kind !== "label" &&
        [time.ms - PLANNING_MS, time.ms].every((ms) => since < hindrances.knownBy(ms, no.where))
      )
        world.fail(
          LAW,
          `${stream} writes its status ${time.ms - since} ms after a ${no.kind} (${no.where}).`,
        );
    }
    if (event.type === "proof.started")
      checkProof(stream, "begins", (no, since) => since < hindrances.knownBy(time.ms, no.where));
    const command = event.type === "command.started" && after.step?.plan.commands[event.index];
    if (!command) return;
    // Outside a run's own activity, a start only records that no worker came. No agent runs.
    if (command.kind === "agent.run" && time.context && !time.context.abort) return;
    for (const [no, since] of covering([stream])) {
      if (command.kind === "github.dequeue") world.reached.add("queueLeftForNo");
      if (since < hindrances.knownBy(time.ms, no.where) && !allows(no, command, after))
        world.fail(
          LAW,
          `${stream} begins ${command.kind} ${time.ms - since} ms after a ${no.kind} (${no.where}).`,
        );
    }
  });

  let isPoisoned = false;
  world.on("poisoning", () => (isPoisoned = true));

  world.on("merging", ({ pull, command, by }) => {
    const item = itemOfStep.get(command?.step.id ?? "") ?? "";
    // An item whose every look hangs or fails cannot leave the queue. The inbox comes to say that it keeps failing.
    // Disconnecting never calls the forge, and its reply names the pull requests that stay queued.
    const isHelpless =
      by === "queue" &&
      (world.isDisconnected || (isPoisoned && item === POISONED_ITEM) || isHeldInQueue(world, command));
    for (const [no, since] of covering([item, ...issuesIn(pull)])) {
      const wasKnown = since < hindrances.knownBy(command?.ms ?? time.ms, no.where);
      if (wasKnown || (by === "queue" && !isHelpless && hindrances.couldReact(since, time.ms)))
        world.fail(
          LAW,
          `#${pull.number} is merged by ${by} ${time.ms - since} ms after a ${no.kind} (${no.where}).`,
        );
    }
    // A stated limit: a request that was sent under an earlier approval can arrive after the rejection.
    const rejectedMs = rejected.get(subjectOf(pull.head, pull.headSha)) ?? Infinity;
    const isLeftQueued = by === "queue" && !isHelpless && hindrances.couldReact(rejectedMs, time.ms);
    if (rejectedMs <= (command?.ms ?? time.ms) || isLeftQueued)
      world.fail(LAW, `#${pull.number} merges a commit that was rejected, and nobody was asked again.`);
  });
}
