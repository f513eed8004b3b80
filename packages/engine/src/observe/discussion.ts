import type { DiscussionSnapshot, DiscussionState } from "@checkweigh/domain";
import type { Observer } from "./observer";

export const discussionObserver: Observer<DiscussionState, DiscussionSnapshot> = {
  async read({ forge }, { key, work }) {
    const repo = forge.repo(key.repo);
    const [reading, recentIssues] = await Promise.all([
      repo.readDiscussion(key.number),
      work.request?.role === "plan" ? repo.recentIssues() : [],
    ]);
    return { ...reading, recentIssues };
  },
  complete: (_engine, _state, reading) => Promise.resolve(reading),
};
