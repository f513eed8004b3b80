import { Refused, type ForgeWrites } from "@checkweigh/engine";
import { z } from "zod";
import { NotFound } from "../graphql/client";
import { Numbered } from "../http/reply";
import type { Source } from "../reads/source";

const DELETIONS = {
  issue: "deleteIssueComment",
  discussion: "deleteDiscussionComment",
  thread: "deletePullRequestReviewComment",
} as const;

const STATES = {
  open: { state: "open" },
  completed: { state: "closed", state_reason: "completed" },
  notPlanned: { state: "closed", state_reason: "not_planned" },
};

type IssueWrites = Pick<
  ForgeWrites,
  | "addAssignees"
  | "removeAssignees"
  | "comment"
  | "commentOnDiscussion"
  | "editComment"
  | "deleteComment"
  | "react"
  | "setBody"
  | "setIssueState"
  | "createIssue"
  | "addBlocker"
>;

export function issueWrites({ rest, graph }: Source): IssueWrites {
  return {
    async addAssignees(issue, assignees) {
      await rest.write("POST", `/issues/${issue}/assignees`, { assignees }, Numbered);
    },
    async removeAssignees(issue, assignees) {
      await rest.write("DELETE", `/issues/${issue}/assignees`, { assignees }, Numbered);
    },
    async comment(issue, body) {
      const Comment = z.object({ node_id: z.string() });
      return (await rest.write("POST", `/issues/${issue}/comments`, { body }, Comment)).node_id;
    },
    async commentOnDiscussion(discussionId, replyToId, body) {
      const input = { discussionId, replyToId, body };
      return (await graph.mutate("addDiscussionComment", input)).comment.id;
    },
    async editComment(id, body) {
      await graph.mutate("updateIssueComment", { id, body });
    },

    async deleteComment(id, on) {
      try {
        await graph.mutate(DELETIONS[on], { id });
      } catch (error) {
        if (!(error instanceof NotFound)) throw error;
      }
    },
    async react(subjectId) {
      await graph.mutate("addReaction", { subjectId, content: "EYES" });
    },
    async setBody(issue, body) {
      await rest.write("PATCH", `/issues/${issue}`, { body }, Numbered);
    },
    async setIssueState(issue, state) {
      await rest.write("PATCH", `/issues/${issue}`, STATES[state], Numbered);
    },
    async createIssue({ parent, ...fields }) {
      const linked = parent !== null && !graph.lacking.has("subIssues");
      const body = linked ? { ...fields, parent_issue_id: Number(parent) } : fields;
      return (await rest.write("POST", "/issues", body, Numbered)).number;
    },
    async addBlocker(issue, blocker) {
      if (graph.lacking.has("blockedBy")) {
        throw new Refused(
          "This GitHub server has no issue dependencies. They came with Enterprise Server 3.19.",
        );
      }
      await rest.write(
        "POST",
        `/issues/${issue}/dependencies/blocked_by`,
        { issue_id: Number(blocker) },
        Numbered,
      );
    },
  };
}
