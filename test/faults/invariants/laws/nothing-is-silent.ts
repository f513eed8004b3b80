import { isActive, issueId, MINUTE, parseItemId } from "@checkweigh/domain";
import { REPO, type StoredIssue, type StoredPull } from "../../ports/github/hub";
import { POISONED } from "../../world/poison";
import type { World } from "../../world/world";
import { recordOf } from "../record";

const LAW = "nothing-is-silent";

/** From the third failure in a row to the inbox. */
const TELL_WITHIN_MS = 10 * MINUTE;

/** Work is not dropped, a command not ignored and an error not repeated, with nobody told. Returns the last check. */
export function watchNothingIsSilent(world: World): () => void {
  watchWork(world);
  watchErrors(world);
  // A stated limit: a reaction that GitHub takes and drops is not worth a hold, and is not sent again.
  const dropped = new Set<unknown>();
  world.on("dropped", ({ method, args }) => method === "react" && dropped.add(args[0]));
  return () => {
    const { issues, pulls } = world.hub.site;
    const adopted = Object.values(pulls).filter(({ author }) => !author.isViewer);
    for (const subject of [...Object.values(issues), ...adopted]) checkCommands(world, subject, dropped);
  };
}

function watchWork(world: World): void {
  const { hub } = world;
  /** By run, until it has reported. */
  const begun = new Map<string, { path: string | null; todos: string[] }>();
  const reported = new Map<string, { path: string | null; todos: string[]; comments: number }[]>();
  const issueOf = (item: string): StoredIssue | undefined => hub.site.issues[parseItemId(item).number];

  world.on("worked", ({ run, ...work }) => begun.set(run, work));
  world.on("event", ({ event, stream, after }) => {
    const command =
      event.type === "run.ended" && !event.report.failure && after.step?.plan.commands[event.index];
    const work = command && command.kind === "agent.run" && begun.get(command.id);
    if (work)
      reported.set(stream, [
        ...(reported.get(stream) ?? []),
        { ...work, comments: issueOf(stream)?.comments.length ?? 0 },
      ]);
    // A person has asked for the work to be thrown away.
    if (["issue.reset", "hold.rolledBack", "item.finished"].includes(event.type)) reported.delete(stream);
  });

  world.on("merging", ({ pull }) => {
    const item = issueId(REPO, Number(/^agent\d+\/(\d+)$/.exec(pull.head)?.[1] ?? 0));
    const runs = reported.get(item);
    const issue = runs && issueOf(item);
    if (!issue) return;
    const files = hub.commits.files(pull.headSha);
    const isKept = ({ path }: { path: string | null }): boolean => path === null || path in files;
    for (const run of runs) {
      if (isKept(run)) {
        if (run.todos.length > 0) world.reached.add("todosKept");
        continue;
      }
      const unearned = run.todos.find(
        (todo) =>
          recordOf(world, issue).includes(`[x] ${todo}`) &&
          !runs.some((other) => isKept(other) && other.todos.includes(todo)),
      );
      if (unearned)
        world.fail(LAW, `#${pull.number} merges without ${run.path}, and “${unearned}” is still ticked.`);
      if (
        !issue.comments.slice(run.comments).some(({ body }) => body.includes("The runs and their receipts"))
      )
        world.fail(
          LAW,
          `#${pull.number} merges without ${run.path}, and nobody was told that it was dropped.`,
        );
    }
  });
}

function watchErrors(world: World): void {
  let failures = 0;
  let pauses = 0;
  let wasTold = false;
  // An entry gives the latest error, which a passing fault may be for a while.
  function readInbox(): void {
    wasTold ||= world.tables.entriesAbout(POISONED).some(({ summary }) => summary.includes("poisoned call"));
    if (wasTold) world.reached.add("errorReported");
  }

  world.on("poisoned", () => {
    readInbox();
    if (++failures !== 3) return;
    const before = pauses;
    world.time.after(TELL_WITHIN_MS, () => {
      readInbox();
      if (!wasTold && pauses === before)
        world.fail(LAW, `Calls for #${POISONED} keep failing, and the inbox does not give the cause.`);
    });
  });
  // No call is made during a pause, so the count begins again after it.
  world.on("saidNo", ({ kind }) => {
    if (kind === "pause") [failures, pauses] = [0, pauses + 1];
  });
}

function checkCommands(
  world: World,
  { number, comments, labels }: StoredIssue | StoredPull,
  dropped: Set<unknown>,
): void {
  const id = issueId(REPO, number);
  // Nothing is written on an issue that is kept for people. One that is held, or whose every look fails, is in the inbox.
  const isFailing = world.setup.poison && number === POISONED && world.items.get(id)?.errors;
  if (labels.includes("route:human-only") || world.items.get(id)?.hold || isFailing) return;
  for (const [index, { id: commentId, body, viewerReacted }] of comments.entries()) {
    if (!body.startsWith("/") || dropped.has(commentId)) continue;
    // A reset that would lose commits gets its reaction once it is approved, and until then it waits for that.
    const { step, handled = [] } = world.items.get(id) ?? {};
    if (body === "/reset" && step?.status === "awaiting" && step.plan.transition === "reset") continue;
    const [word] = body.split(" ");
    // On someone's pull request that is not being worked on, the other words may be meant for another bot.
    const item = world.items.get(id);
    if (world.hub.site.pulls[number] && word !== "/lfg" && word !== "/ask" && !(item && isActive(item)))
      continue;
    const hasReply = (text: string): boolean =>
      comments.slice(index).some((reply) => reply.body.includes(text));
    // An approval that counts has no reaction. A question's reaction is not its answer.
    const isTaken =
      word === "/approve"
        ? handled.some((one) => one === commentId)
        : word === "/ask"
          ? hasReply("Because")
          : viewerReacted;
    if (isTaken || hasReply(`\`${word}\``)) world.reached.add("commandAnswered");
    else if (!world.accepted.has(id)) world.fail(LAW, `${body} on #${number} was never answered.`);
  }
}
