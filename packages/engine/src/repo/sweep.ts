import {
  baselineSubject,
  elapsed,
  repoId,
  repoStream,
  ruleId,
  type RepoState,
  type WaitReason,
} from "@checkweigh/domain";
import type { Engine } from "../engine";
import { noteFailure, noteRecovery } from "../health/alarms";
import { send, SYSTEM } from "../log/send";
import { policyOf } from "../observe/observe";
import { Unavailable } from "../ports/failures";
import { scriptsOf } from "../run/baseline";
import { keepSchedules } from "./chores";
import { endWork, untilWritesEnd } from "./disconnected";
import { pauseFor, whyPaused } from "./pause";
import { concernsRepository, route } from "./route";
import { readPollPosition, takeSecondLooks, writePollPosition } from "./second-looks";
import { keepTimetable } from "./train";
import { keepWatch } from "./watch";

/** These waits end without any timestamp moving on GitHub. */
const UNANNOUNCED: WaitReason[] = ["firstCheck", "checks", "mergeQueue"];
/** A new commit on the default branch may bring these a conflict, or another policy. */
const RESTS_ON_BASE: WaitReason[] = [
  "proof",
  "approval",
  "review",
  "label",
  "rules",
  "rejected",
  "shadow",
  "train",
  "mergeQueue",
  "limit",
  "runner",
  "budget",
];

export async function sweep(engine: Engine, name: string): Promise<{ notBeforeMs: number }> {
  const source = { about: "poll", repo: name } as const;
  try {
    await poll(engine, name);
  } catch (error) {
    // A pause has an inbox entry of its own.
    if (!(await pauseFor(engine, name, error))) {
      await noteFailure(engine, source, error);
      if (error instanceof Unavailable && error.retryAt)
        return { notBeforeMs: elapsed(engine.clock.now(), error.retryAt) };
      engine.onFault?.(error, repoId(name));
      return { notBeforeMs: 0 };
    }
  }
  await noteRecovery(engine, source);
  return { notBeforeMs: 0 };
}

async function poll(engine: Engine, name: string): Promise<void> {
  const { store } = engine;
  let { state: repo } = await store.load(repoStream, repoId(name));
  const stored = await store.pollCursor(name);
  const { cursor } = readPollPosition(stored);
  if (!repo.isConnected) return endLeftovers(engine, name);
  if (repo.pause || !cursor) repo = await review(engine, repo);
  // An operator's pause keeps the cursor: a poll from the beginning would have every item of the last week read again.
  if (await whyPaused(engine, repo)) return cursor && repo.pause ? store.savePollCursor(name, "") : undefined;
  await store.wakePutOff(name);
  // Its failure is thrown last, so that a broken train does not keep the issues from being woken.
  const timetable = await Promise.allSettled([
    keepTimetable(engine, repo),
    keepSchedules(engine, repo),
    keepWatch(engine, repo),
  ]);
  await wakeChanged(engine, repo, stored);
  for (const result of timetable) if (result.status === "rejected") throw result.reason;
}

/** Ends an item that began just as its repository was disconnected, or that a crash kept from being ended. */
async function endLeftovers(engine: Engine, repo: string): Promise<void> {
  await untilWritesEnd(engine, repo);
  const items = (await engine.store.unfinishedItems({ repo })).map(({ id }) => id);
  // It may have been connected again meanwhile.
  if ((await engine.store.load(repoStream, repoId(repo))).state.isConnected) return;
  await endWork(engine, repo, items, SYSTEM);
}

async function wakeChanged(engine: Engine, repo: RepoState, stored: string | null): Promise<void> {
  const { store, forge } = engine;
  const { name } = repo;
  const { cursor, owed } = readPollPosition(stored);
  const awaiting = await store.unfinishedItems({ repo: name, waitingFor: UNANNOUNCED });
  const polled = await forge.repo(name).poll(cursor, {
    readyLabel: repo.readyLabel,
    pulls: awaiting.flatMap(({ pull }) => pull ?? []),
    botPulls: repo.adoptsFrom.length > 0,
  });
  await route(engine, repo, polled.changes);
  if (!cursor) await store.wake((await store.unfinishedItems({ repo: name })).map(({ id }) => ({ id })));
  else if (polled.changes.some(concernsRepository)) {
    const { readyLabel, adoptsFrom } = await review(engine, repo);
    await store.wake(RESTS_ON_BASE.map((waitingFor) => ({ waitingFor, repo: name })));
    await store.wake(
      (await store.unfinishedItems({ repo: name }))
        .filter(({ kind }) => kind === "train")
        .map(({ id }) => ({ id })),
    );
    if (readyLabel !== repo.readyLabel || adoptsFrom.join() !== repo.adoptsFrom.join())
      return store.savePollCursor(name, "");
  }
  const place = writePollPosition({
    cursor: polled.cursor,
    owed: await takeSecondLooks(engine, repo, owed, polled.changes),
  });
  if (place !== stored) await store.savePollCursor(name, place);
  if (polled.failure) throw polled.failure;
}

/** Reads the repository's name and policy, and ends a pause whose cause is gone. */
async function review(engine: Engine, { name, pause, aftermath }: RepoState): Promise<RepoState> {
  const repository = await engine.forge.repo(name).readRepository();
  const policy = policyOf(repository);
  const id = repoId(name);
  const isStillFailing =
    pause?.cause === "machine" ||
    (pause?.cause === "baseline" &&
      pause.subject === baselineSubject(scriptsOf(policy) ?? "", repository.defaultSha));
  if (pause && !isStillFailing) await send(engine, repoStream, id, { type: "resume", cause: pause.cause });
  const changed = aftermath.suspendedRules.filter((one) => !policy.risk.rules.map(ruleId).includes(one.id));
  const events = changed.map((rule) => ({ type: "rule.restored", id: rule.id }) as const);
  if (events.length > 0) await send(engine, repoStream, id, { type: "aftermath", events });
  return (
    await send(engine, repoStream, id, {
      type: "describe",
      currentName: repository.name,
      readyLabel: policy.labels.ready,
      isShadowByPolicy: policy.shadow,
      trainMinutes: policy.delivery === "train" ? policy.train.minutes : null,
      adoptsFrom: policy.adopt.bots,
      schedules: policy.schedules.map(({ title, cron }) => ({ title, cron })),
    })
  ).state;
}
