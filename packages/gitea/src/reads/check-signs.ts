import { areaOf, isUnfinished, NO_CHECK_SIGNS, type CheckSigns, type RecentPull } from "@checkweigh/domain";
import { z } from "zod";
import { listOf } from "../http/reply";
import { PullData } from "../http/shapes";
import { readChecks, readStatuses, type Status } from "./checks";
import type { Logged } from "./git-objects";
import type { Look } from "./source";

const MOST_EARLIER = 4;
const MOST_PULLS = 8;
const MOST_FILES = 100;

/** `line` is the head and its first parents. */
export async function readCheckSigns(
  look: Look,
  pull: PullData,
  head: Status[],
  line: Logged[],
): Promise<CheckSigns> {
  const ends = head.filter(({ check }) => !isUnfinished(check)).map(({ at }) => at);
  const signs = { ...NO_CHECK_SIGNS, lastEndedAt: ends.sort().at(-1) ?? null };
  if (pull.state !== "open" || pull.draft) return signs;

  const shared = new Set([pull.merge_base, ...(await baseCommits(look, pull))]);
  const end = line.findIndex(({ sha }) => shared.has(sha));
  const own = (end < 0 ? line : line.slice(0, end)).slice(1, 1 + MOST_EARLIER);
  // A repository may keep its slow checks for trains.
  const key = `${pull.base.label} ${pull.base.sha} ${isTrain(pull)}`;
  const [earlier, recentPulls] = await Promise.all([
    Promise.all(own.map(({ sha }) => readChecks(look.api, sha))),
    look.source.recentPulls(key, () => readMerged(look, pull)),
  ]);
  const ran = earlier.flat().filter(({ status }) => status !== "skipped");
  return { ...signs, earlier: [...new Set(ran.map(({ name }) => name))], recentPulls };
}

async function baseCommits({ source }: Look, { base }: PullData): Promise<string[]> {
  return base.sha ? (await source.git.log(base.sha)).map(({ sha }) => sha) : [];
}

const isTrain = ({ head }: PullData): boolean => head.label.startsWith("train/");

/** Only merged ones count, so the answer stands until the base moves. */
async function readMerged(look: Look, asker: PullData): Promise<RecentPull[]> {
  const base = asker.base.label;
  const query = `state=closed&sort=recentupdate&base_branch=${encodeURIComponent(base)}&limit=${MOST_PULLS}&page=1`;
  const closed = await look.api.get(`/pulls?${query}`, listOf(PullData));
  const merged = closed.filter(
    (pull) => pull.merged && pull.base.label === base && (isTrain(asker) || !isTrain(pull)),
  );
  return Promise.all(
    merged.map((pull) => look.source.mergedPulls(String(pull.number), () => toRecentPull(look, pull))),
  );
}

async function toRecentPull({ api, source }: Look, pull: PullData): Promise<RecentPull> {
  const [head, files] = await Promise.all([
    source.git.pullHead(pull.number),
    api.list(`/pulls/${pull.number}/files`, z.object({ filename: z.string() }), MOST_FILES),
  ]);
  // After a fast-forward the head goes on to get the base's checks.
  const ran = (head ? await readStatuses(api, head) : []).filter(
    ({ check, at }) =>
      check.status !== "skipped" && (head !== pull.merge_commit_sha || at < (pull.merged_at ?? "")),
  );
  return {
    isSettled: true,
    ran: [...new Set(ran.map(({ check }) => check.name))],
    areas: [...new Set(files.map(({ filename }) => areaOf(filename)))],
  };
}
