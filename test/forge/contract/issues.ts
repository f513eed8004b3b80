import { Gone } from "@checkweigh/engine";
import { expect } from "vitest";
import { readIssue, type Case } from "./scratch";

export const ISSUE_CASES: Case[] = [
  {
    name: "tells writers from strangers and from itself",
    async run(given) {
      const { repo, logins } = given;
      await given.comment("stranger", 1, "Me too");
      const id = await repo.comment(1, "On it");
      await repo.react(id);
      expect(await readIssue(given)).toMatchObject({
        author: { login: logins.writer, canWrite: true, isViewer: false },
        comments: [
          { author: { login: logins.stranger, canWrite: false }, viewerReacted: false },
          { id, body: "On it", author: { login: logins.self, isViewer: true }, viewerReacted: true },
        ],
      });
    },
  },
  {
    name: "adds and removes a label, an assignee and a comment, and removing what is absent succeeds",
    async run(given) {
      const { repo, logins } = given;
      const label = "route:a/b c";
      await repo.addLabel(1, label);
      await repo.addAssignees(1, [logins.writer]);
      const id = await repo.comment(1, "On it");
      expect(await readIssue(given)).toMatchObject({
        labels: [label],
        assignees: [logins.writer],
        timeline: [
          { kind: "labeled", subject: label, actor: { login: logins.self, isViewer: true } },
          { kind: "assigned", subject: logins.writer },
        ],
      });
      for (let times = 0; times < 2; times += 1) {
        await repo.removeLabel(1, label);
        await repo.removeAssignees(1, [logins.writer]);
        await repo.deleteComment(id, "issue");
      }
      expect(await readIssue(given)).toMatchObject({ labels: [], assignees: [], comments: [] });
    },
  },
  {
    name: "edits a comment in place, and knows each author by an id",
    async run(given) {
      const { repo } = given;
      const id = await repo.comment(1, "Before");
      await given.comment("writer", 1, "Mine");
      await given.comment("reviewer", 1, "And mine");
      await repo.editComment(id, "After");

      const [ours, ...theirs] = (await readIssue(given)).comments;
      expect(ours).toMatchObject({ id, body: "After", editedAt: expect.any(String) });
      expect(new Set(theirs.flatMap(({ author }) => author.accountId ?? [])).size).toBe(2);
    },
  },
  {
    name: "sets a body, and gives its versions only if the forge keeps them",
    async run(given) {
      const { repo, forge } = given;
      await repo.setBody(1, "Second");
      const { body, versions } = await readIssue(given);
      const history = [{ body: "First" }, { body: "Second", editor: { isViewer: true } }];
      expect({ body, versions }).toMatchObject({
        body: "Second",
        versions: forge.capabilities.editHistory ? history : [],
      });
      expect(await repo.readBody(1)).toEqual({ body, versions });
    },
  },
  {
    name: "closes and reopens an issue",
    async run(given) {
      const notPlanned = given.forge.capabilities.closeReasons;
      await given.repo.setIssueState(1, "notPlanned");
      expect(await readIssue(given)).toMatchObject({ state: "closed", notPlanned });
      await given.repo.setIssueState(1, "open");
      expect(await readIssue(given)).toMatchObject({ state: "open", notPlanned: false });
    },
  },
  {
    name: "files issues, and lists the newest first",
    async run({ repo, settle }) {
      const number = await repo.createIssue({ title: "One", body: "Text", labels: ["phase"], parent: null });
      await settle();
      expect(await repo.recentIssues()).toMatchObject([
        { number, title: "One", body: "Text", labels: ["phase"], byViewer: true },
        { number: 1, byViewer: false },
      ]);
    },
  },
  {
    name: "says that an issue which does not exist is gone",
    async run(given) {
      await expect(readIssue(given, 99)).rejects.toThrow(Gone);
      await expect(given.repo.readBody(99)).rejects.toThrow(Gone);
    },
  },
  {
    name: "links phases and blockers",
    needs: "subIssues",
    async run(given) {
      const { repo } = given;
      const phase = {
        title: "Phase",
        body: "",
        labels: ["phase"],
        parent: (await readIssue(given)).databaseId,
      };
      const [first, second] = [await repo.createIssue(phase), await repo.createIssue(phase)];
      const { databaseId, parent } = await readIssue(given, first);
      await repo.addBlocker(second, databaseId);
      const blockedBy = [{ repo: null, number: first, state: "open" }];
      expect(parent).toBe(1);
      expect((await readIssue(given)).subIssues).toMatchObject([{ labels: ["phase"] }, { blockedBy }]);
      expect(await repo.readBlockers([first, second, 99])).toEqual({
        [first]: [],
        [second]: blockedBy,
        99: [],
      });
    },
  },
  {
    name: "sets a project's field whatever the letter case, and lists the options when it has no such one",
    needs: "projects",
    async run(given) {
      const { repo } = given;
      const [project, { nodeId }] = [await given.createProject(), await readIssue(given)];
      await repo.setProjectField(nodeId, project, "Status", "in progress");
      await expect(repo.setProjectField(nodeId, project, "Status", "Soon")).rejects.toThrow(
        /Todo, In Progress, Done/,
      );
      const { issue } = await repo.readIssue(1, { branch: null, projects: true });
      expect(issue.projectFields).toEqual({ [project]: { Status: "In Progress" } });
    },
  },
  {
    name: "reads and answers a discussion",
    needs: "discussions",
    async run({ repo, startDiscussion, settle }) {
      const number = await startDiscussion("What if?");
      const { nodeId } = (await repo.readDiscussion(number)).discussion;
      const top = await repo.commentOnDiscussion(nodeId, null, "Then this");
      await repo.deleteComment(await repo.commentOnDiscussion(nodeId, top, "Doubled"), "discussion");
      const reply = await repo.commentOnDiscussion(nodeId, top, "And that");
      await repo.react(nodeId);
      await settle();
      expect((await repo.readDiscussion(number)).discussion).toMatchObject({
        body: "What if?",
        viewerReacted: true,
        comments: [
          { id: top, threadId: top },
          { id: reply, threadId: top },
        ],
      });
      await expect(repo.readDiscussion(99)).rejects.toThrow(Gone);
    },
  },
];
