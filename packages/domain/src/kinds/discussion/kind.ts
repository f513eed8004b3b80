import type { ItemKind } from "../../item/kind";
import { stopsAmong, writersAsking } from "../../item/slash/slash";
import { discussionComment, planDiscussion } from "./plan";
import { discussionTree, slashesOf, type DiscussionSnapshot } from "./snapshot";
import { DISCUSSION_TRANSITIONS, evolveDiscussion, type DiscussionTerms, type DiscussionWork } from "./work";

export const discussionKind: ItemKind<DiscussionSnapshot, DiscussionWork, DiscussionTerms> = {
  name: "discussion",
  isNumberedByForge: true,
  transitions: DISCUSSION_TRANSITIONS,
  initialWork: { request: null },
  evolve: evolveDiscussion,
  plan: planDiscussion,
  tree: discussionTree,
  mark: ({ discussion }) => ({ updatedAt: discussion.updatedAt, entries: [], editedAt: discussion.editedAt }),
  // A discussion has no timeline to tell.
  isPersonsDoing: () => false,
  // Just after returned work: someone is waiting for the answer, and the run is short.
  priority: () => 1,
  headline: ({ discussion: { title, url } }) => ({ title, url }),
  comment: discussionComment,
  objections: (input) => stopsAmong(slashesOf(input)),
  interruption: (input) =>
    writersAsking(slashesOf(input), "stop").length > 0 ? "Stopped with /stop." : null,
  retryRequests: (input) => writersAsking(slashesOf(input), "retry"),
  summarise: () => ({ branch: null, pull: null, parent: null, proposal: null }),
};
