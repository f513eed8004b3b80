import { itemId, predictBody, withMarker, type BodyEdit } from "@checkweigh/domain";
import { eventually, present, sees } from "../expect";
import { seesIssue } from "../given";
import { titled } from "../marks";
import { messageOn, type CommandCases } from "./stage";

/** Each of these changes its issue. */
export const ISSUE_COMMANDS = {
  "github.addLabel": { arrange: ({ issue, label }) => ({ issue, label }) },
  "github.removeLabel": {
    async arrange({ repo, issue, label }) {
      await repo.addLabel(issue, label);
      return { issue, label };
    },
  },
  "github.assign": { arrange: ({ issue, logins }) => ({ issue, logins: [logins.writer] }) },
  "github.unassign": {
    async arrange({ repo, issue, logins }) {
      await repo.addAssignees(issue, [logins.writer]);
      return { issue, logins: [logins.writer] };
    },
  },
  "github.setStatus": {
    needs: ["projects"],
    async arrange({ nodeId, status, createProject }) {
      return { nodeId, project: await createProject(), field: "Status", status };
    },
  },
  "github.editBody": {
    needs: ["editHistory"],
    async arrange({ issue, text, read }) {
      const edits: BodyEdit[] = [{ kind: "history", iteration: 1, phase: "land", action: text, sha: null }];
      return { issue, edits, expected: predictBody((await read()).issue.body, edits) };
    },
  },
  "github.closeIssue": { arrange: ({ issue }) => ({ issue, as: "completed" }) },
  "github.reopenIssue": {
    async arrange({ repo, issue }) {
      await repo.setIssueState(issue, "completed");
      return { issue };
    },
  },
  "github.createIssue": {
    needs: ["subIssues"],
    arrange: ({ text, databaseId }) => ({
      marker: "phase-1",
      title: titled(text),
      body: text,
      parent: databaseId,
    }),
  },
  "github.addBlocker": {
    needs: ["subIssues"],
    async arrange(stage) {
      const { repo, issue, text, databaseId: parent } = stage;
      const phase = { title: titled(text), body: text, labels: [], parent };
      const [first, second] = [await repo.createIssue(phase), await repo.createIssue(phase)];
      const { subIssues } = await seesIssue(
        stage,
        { subIssues: [{ number: first }, { number: second }] },
        issue,
      );
      return { issue: second, blocker: first, blockerId: present(subIssues[0], "phase").databaseId };
    },
  },

  "github.comment": { arrange: (stage) => ({ issue: stage.issue, ...messageOn(stage, "note") }) },
  "github.react": {
    arrange: async ({ repo, issue, text }) => ({ subjectId: await repo.comment(issue, text), to: "it" }),
  },
  "github.editComment": {
    arrange: async (stage) => ({
      commentId: await stage.repo.comment(stage.issue, withMarker(stage.text, "before")),
      ...messageOn(stage, "after"),
    }),
  },
  "github.deleteComment": {
    async arrange(stage) {
      const commentId = await stage.repo.comment(stage.issue, withMarker(stage.text, "note"));
      await sees(stage, stage.read, { issue: { comments: [{ id: commentId }] } });
      return { commentId, marker: "note", on: "issue" };
    },
  },
  "github.commentOnDiscussion": {
    needs: ["discussions"],
    async arrange(stage) {
      const number = await stage.startDiscussion(stage.text);
      const { discussion } = await eventually(stage, () => stage.repo.readDiscussion(number));
      const shownBy = { item: itemId({ repo: stage.name, kind: "discussion", number }), branch: null };
      return { shownBy, nodeId: discussion.nodeId, replyTo: null, ...messageOn(stage, "answer") };
    },
  },
} satisfies Partial<CommandCases>;
