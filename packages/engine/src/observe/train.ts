import {
  aboard,
  itemId,
  itemStream,
  passengerOf,
  repoId,
  repoStream,
  searchOf,
  trainBranch,
  type BranchReading,
  type IssueSnapshot,
  type IssueWork,
  type ItemState,
  type Passenger,
  type TrainSnapshot,
  type TrainWork,
} from "@checkweigh/domain";
import { gitOf, type Engine } from "../engine";
import type { RepoWorkspace } from "../ports/workspace";
import { againstBase, NOT_COMPARED } from "./against-base";
import { readLogs } from "./logs";
import type { Observer } from "./observer";

export const trainObserver: Observer<BranchReading, TrainWork> = {
  read: ({ forge }, state) => forge.repo(state.key.repo).readBranch(trainBranch(state)),

  async complete(engine, { key, work, outcome }, reading): Promise<TrainSnapshot> {
    const [forge, git] = [engine.forge.repo(key.repo), gitOf(engine, key.repo)];
    const { branch, pull, repository } = reading;
    const heads = aboard(work).map(({ head }) => head);
    const passengers: TrainSnapshot["passengers"] = [];
    for (const passenger of await passengersIn(engine, key.repo)) {
      // A conditional read, which costs no quota while the head stays where it is.
      const isAboard = aboard(work).some(({ issue }) => issue === passenger.issue);
      passengers.push({
        ...passenger,
        head: isAboard ? await forge.readBranchHead(passenger.branch) : passenger.greenHead,
      });
    }
    const base = repository.defaultSha;
    const baseCommits = passengers.flatMap(({ issue, baseCommits }) =>
      aboard(work).some((member) => member.issue === issue) ? baseCommits : [],
    );
    return {
      ...reading,
      passengers,
      ...(outcome ? NOTHING_TO_BUILD : await build(git, work, reading)),
      ...(branch && pull?.state === "open"
        ? await againstBase(git, git.compare(base, branch.head.sha), { base, heads, baseCommits })
        : NOT_COMPARED),
      logs: pull && work.rerunHead === pull.headSha ? await readLogs(forge, pull) : {},
    };
  },
};

type Build = Pick<TrainSnapshot, "bundle" | "nextPush">;

const NOTHING_TO_BUILD: Build = { bundle: null, nextPush: null };

/** Merges the members that the train's branch is to hold next, unless it holds them already. */
async function build(
  git: RepoWorkspace,
  work: TrainWork,
  { repository, branch }: BranchReading,
): Promise<Build> {
  const { base, trees, pushed } = work;
  const search = searchOf(work, repository);
  if (!base || (trees && search.do !== "test")) return NOTHING_TO_BUILD;
  const all = aboard(work).map(({ head }) => head);
  const heads = trees && search.do === "test" ? all.slice(0, search.length) : all;
  const isPushed = branch?.head.tree === trees?.[heads.length] && branch?.head.parents[0] === base;
  if (trees && isPushed && pushed?.base === base && pushed.heads.join() === heads.join())
    return NOTHING_TO_BUILD;

  const { patch, ...bundle } = await git.bundle(base, heads);
  const { diff } = await git.compareUnpublished(base, { base, mergeParent: null, patch });
  return {
    bundle: trees ? null : bundle,
    nextPush: { tree: bundle.steps.at(-1)?.tree ?? bundle.baseTree, diff },
  };
}

export async function passengersIn({ store }: Engine, repo: string): Promise<Passenger[]> {
  const landed = (await store.unfinishedItems({ repo })).filter(
    ({ kind, pull }) => kind === "issue" && pull !== null,
  );
  const states = await Promise.all(landed.map(({ id }) => store.load(itemStream, id)));
  return states.flatMap(({ state }) => passengerOf(state as ItemState<IssueWork>) ?? []);
}

/** What the train that an issue is on, or else the latest one, says of it. */
export async function seatOf(
  { store }: Engine,
  { key, work }: ItemState<IssueWork>,
): Promise<IssueSnapshot["train"]> {
  const number =
    work.train ?? (work.landedAt && (await store.load(repoStream, repoId(key.repo))).state.trains);
  if (!number) return null;
  const train = (await store.load(itemStream, itemId({ repo: key.repo, kind: "train", number })))
    .state as ItemState<TrainWork>;
  const members = train.work.members ?? [];
  const seat = members.find(({ issue }) => issue === key.number);
  return seat
    ? {
        number,
        pull: train.work.pull,
        seat,
        isOver: train.outcome !== null,
        hasMerged: members.some(({ status }) => status === "merged"),
        isEmpty: aboard(train.work).length === 0,
        rejectedBy: train.rejections.at(-1)?.by ?? null,
      }
    : null;
}
