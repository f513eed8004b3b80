import {
  isAgentName,
  issueId,
  outcomeOf,
  parseBody,
  repoId,
  rideOf,
  type TrainState,
} from "@checkweigh/domain";
import { REPO, type StoredIssue, type StoredPull } from "../ports/github/hub";
import { POISONED } from "../world/poison";
import type { World } from "../world/world";
import { isOnlyPlanned } from "./discussions";
import { isRecord, recordOf } from "./record";

/** A person who accepts a mismatch in this field has chosen to live with such a double. */
const SHOWN_IN: Record<string, string> = {
  comment: "issue.markers",
  record: "issue.markers",
  "agent label": "issue.labels",
};

function repeated(values: string[]): string | undefined {
  return values.find((value, index) => values.indexOf(value) !== index);
}

/** Whether a train's description lists the issue as aboard. */
function carries(description: string, issue: number): boolean {
  return description.split("Ejected")[0]?.includes(`for #${issue}:`) ?? false;
}

/** How often a train merged a commit of the issue that its pull request has since gone beyond. */
function seatsOutgrown({ items, hub }: World, issue: number): number {
  return [...items.values()]
    .flatMap((state) => (state.key.kind === "train" && rideOf(state as TrainState, issue)?.seat) || [])
    .filter(({ status, pull, head }) => status === "merged" && hub.site.pulls[pull]?.headSha !== head).length;
}

/** Once faults have stopped and nothing moves any more. */
export function checkEnding(world: World): void {
  for (const issue of Object.values(world.hub.site.issues)) {
    if (!isOnlyPlanned(world, issue)) checkOutcome(world, issue);
    // A held item writes nothing, so it cannot tidy up either. Nor can one that is kept for people, or whose every look fails.
    const item = world.items.get(issueId(REPO, issue.number));
    const isFailing = world.setup.poison && issue.number === POISONED && item?.errors;
    if (!item?.hold && !isFailing && !issue.labels.includes("route:human-only")) checkDoubles(world, issue);
  }
  for (const pull of Object.values(world.hub.site.pulls))
    if (!pull.author.isViewer) checkAdopted(world, pull);
  for (const { id, kind, waitReason } of world.tables.unfinished())
    if (kind !== "issue" && !world.tables.inbox.get(id)?.length)
      world.fail("stuck", `${id} is neither over nor in the inbox: it waits for ${waitReason}.`);
}

/** A person can merge a change that breaks the default branch's tests, and nobody here mends that. */
export function checkPausedRepository(world: World): void {
  if (world.setup.mode === "liveness") world.fail("liveness", `${REPO} stays paused.`);
  if (!world.tables.inbox.get(repoId(REPO))?.length)
    world.fail("stuck", `${REPO} is paused, and the inbox does not say so.`);
}

function checkAdopted(world: World, { number, state, labels }: StoredPull): void {
  const id = issueId(REPO, number);
  const item = world.items.get(id);
  const outcome = item && outcomeOf(item);
  if (outcome === "merged" && state !== "merged")
    world.fail("verification", `#${number} is called merged, and is not.`);
  if (world.setup.mode === "liveness" && outcome !== "merged")
    world.fail("liveness", `#${number}, which is adopted, did not merge: ${item?.wait?.summary}`);
  const isOver =
    item && outcome !== "unstarted"
      ? world.tables.items.get(id)?.outcome
      : state !== "open" || labels.includes("route:human-only");
  if (!isOver && world.tables.entriesAbout(number).length === 0)
    world.fail(
      "stuck",
      `#${number}, which is adopted, is neither over nor in the inbox: ${item?.wait?.summary}`,
    );
}

function checkOutcome(world: World, { number, state, labels, parent }: StoredIssue): void {
  const id = issueId(REPO, number);
  const item = world.items.get(id);
  const outcome = item && outcomeOf(item);
  const { pulls, issues } = world.hub.site;
  const merges = Object.values(pulls).filter(
    ({ state, head, body }) =>
      state === "merged" &&
      (head.endsWith(`/${number}`) || (head.startsWith("train/") && carries(body, number))),
  );
  const how = item ? `${item.stage}, ${outcome ?? item.wait?.summary ?? "with no reason"}` : "never started";

  if (outcome === "merged" && merges.length === 0)
    world.fail("verification", `#${number} is called merged, and is not.`);
  if (world.setup.mode === "liveness" && !(world.setup.poison && number === POISONED)) {
    const isParent = Object.values(issues).some((other) => other.parent === number);
    const reverts = issues[number]?.comments.filter((one) => one.body.includes("was reverted in")) ?? [];
    // A reviewer can send an issue back just as its train merges. Its further work then merges too.
    const mostMerges = 1 + reverts.length + seatsOutgrown(world, number);
    const isDone = isParent
      ? outcome === "completed"
      : outcome === "merged" && merges.length > reverts.length && merges.length <= mostMerges;
    if (!isDone || state !== "closed" || labels.some((label) => !label.startsWith("base:")))
      world.fail("liveness", `#${number} did not merge cleanly: ${how}; labels [${labels}].`);
    return;
  }
  const isOver =
    item && outcome !== "unstarted"
      ? world.tables.items.get(id)?.outcome
      : state === "closed" || !labels.includes("route:ready");
  const isInInbox = world.tables.entriesAbout(number).some(({ summary }) => summary !== "");
  if (!isOver && !isInInbox)
    world.fail("stuck", `#${number}${parent ? ", a phase," : ""} is neither over nor in the inbox: ${how}.`);
}

function checkDoubles(world: World, issue: StoredIssue): void {
  const { number, comments, labels } = issue;
  const { issues, pulls, branches } = world.hub.site;
  const isOwn = (branch: string): boolean => branch.endsWith(`/${number}`);
  const id = issueId(REPO, number);
  const item = world.items.get(id);
  const outcome = item && outcomeOf(item);
  // A stated limit: nothing wakes a finished parent for a copy of a phase that its last look did not show.
  const lastSure = Date.parse(world.tables.items.get(id)?.updatedAt ?? "") - 3 * world.setup.lagMs;
  // Another: the end of shadow mode wakes no item that is over, so it may keep the status comment on its issue too.
  const keepsSpare = outcome && world.struck.has("operatorShadows");
  const doubles = {
    comment: comments.map((comment) => comment.body).filter((text) => !text.startsWith("/")),
    record: comments.filter(isRecord).map(() => ""),
    "status comment": [
      comments,
      ...Object.values(pulls).flatMap((pull) =>
        isOwn(pull.head) && pull.state === "open" ? [pull.comments] : [],
      ),
    ]
      .flat()
      .flatMap((comment) => (comment.body.includes("checkweigh:status-") && !keepsSpare ? "" : [])),
    phase: Object.values(issues).flatMap(({ parent, state, title, createdAt }) =>
      parent === number && state === "open" && Date.parse(createdAt) < lastSure ? title : [],
    ),
    "history row": parseBody(recordOf(world, issue)).historyEntries.map((row) => JSON.stringify(row)),
    "open pull request": Object.values(pulls).flatMap(({ head, state }) =>
      isOwn(head) && state === "open" ? "" : [],
    ),
    branch: Object.keys(branches).flatMap((name) => (isOwn(name) ? "" : [])),
    // Abandoning leaves the labels as a held step left them.
    "agent label": outcome === "abandoned" ? [] : labels.filter(isAgentName).map(() => ""),
  };
  for (const [what, values] of Object.entries(doubles)) {
    const value = repeated(values);
    if (value !== undefined && !world.accepted.get(id)?.has(SHOWN_IN[what] ?? ""))
      world.fail("doubled", `#${number} is left with a second ${what}. ${value.slice(0, 80)}`);
  }
}
