import { setTimeout as sleep } from "node:timers/promises";
import { Gone, Refused } from "@checkweigh/engine";
import { eventually, expectFailure, expectLike, present, sees } from "../expect";
import { NO_NUMBER, openPull, readIssue, seesIssue, type Case, type Given } from "../given";
import { MARK, titled } from "../marks";

export const ISSUE_CASES: Case[] = [
  {
    name: "knows its own comment, and its reaction",
    async run(given: Given): Promise<void> {
      const { repo, logins, issue } = given;
      const id = await repo.comment(issue, "On it");
      await seesIssue(given, {
        author: { login: logins.writer, canWrite: true, isViewer: logins.writer === logins.self },
        comments: [
          { id, body: "On it", author: { login: logins.self, isViewer: true }, viewerReacted: false },
        ],
      });
      await repo.react(id);
      await seesIssue(given, { comments: [{ viewerReacted: true }] });
    },
  },
  {
    name: "tells writers from strangers, and knows each author by an id",
    needs: ["people"],
    async run(given: Given): Promise<void> {
      const { repo, logins, issue } = given;
      await given.comment("stranger", issue, "Me too");
      await given.comment("reviewer", issue, "And me");
      const comments = [
        { body: "Me too", author: { login: logins.stranger, canWrite: false, isViewer: false } },
        { body: "And me", author: { login: logins.reviewer, canWrite: true, isViewer: false } },
      ];
      const seen = await seesIssue(given, { comments });
      expectLike(new Set(seen.comments.flatMap(({ author }) => author.accountId ?? [])).size, 2);
      await sees(given, () => repo.readLinked(issue), { comments });
    },
  },
  {
    name: "reads a linked issue or pull request, and knows a number that is neither",
    async run(given: Given): Promise<void> {
      const { repo, logins, issue } = given;
      await repo.comment(issue, "Me too");
      const { number, title } = await openPull(given);
      await sees(given, () => repo.readLinked(issue), {
        ...{ isPull: false, state: "open", body: "First", earlierComments: 0 },
        author: { login: logins.writer, canWrite: true },
        comments: [{ body: "Me too" }],
      });
      await sees(given, () => repo.readLinked(number), { isPull: true, title, byViewer: true });
      await expectFailure("Reading an unused number", repo.readLinked(NO_NUMBER), Gone);
    },
  },
  {
    name: "knows its own attachments, and reads one up to a size",
    needs: ["uploads"],
    async run({ repo, attach, issue }: Given): Promise<void> {
      const address = await attach(issue, Uint8Array.of(1, 2, 3));
      const read = (maxBytes: number) =>
        repo.readAttachment(address, { maxBytes, signal: new AbortController().signal });
      expectLike(
        [repo.isAttachment(address), repo.isAttachment("https://elsewhere.test/a.png")],
        [true, false],
      );
      expectLike([...(await read(3))], [1, 2, 3]);
      await expectFailure("Reading a file that is too large", read(2), Refused);
    },
  },
  {
    name: "adds and removes a label, an assignee and a comment, and removing what is absent succeeds",
    async run(given: Given): Promise<void> {
      const { repo, logins, issue } = given;
      const label = `${MARK}:a/b c`;
      await repo.addLabel(issue, label);
      await repo.addAssignees(issue, [logins.writer]);
      const id = await repo.comment(issue, "On it");
      await seesIssue(given, {
        labels: [label],
        assignees: [logins.writer],
        comments: [{ id }],
        timeline: [
          { kind: "labeled", subject: label, actor: { login: logins.self, isViewer: true } },
          { kind: "assigned", subject: logins.writer },
        ],
      });
      for (let times = 0; times < 2; times += 1) {
        await repo.removeLabel(issue, label);
        await repo.removeAssignees(issue, [logins.writer]);
        await repo.deleteComment(id, "issue");
      }
      await seesIssue(given, { labels: [], assignees: [], comments: [] });
    },
  },
  {
    name: "changes several labels at once, makes one that is new, and leaves the others alone",
    async run(given: Given): Promise<void> {
      const { repo, issue } = given;
      const [kept, first, second] = [`${MARK}:kept`, `${MARK}:first`, `${MARK}:second`];
      const subject = (await repo.readIssue(issue, { branch: null, projects: false })).issue;
      await repo.changeLabels(subject, { add: [kept, first, second], remove: [] });
      await repo.changeLabels(subject, { add: [], remove: [first, second] });
      await seesIssue(given, { labels: [kept] });
      for (let times = 0; times < 2; times += 1)
        await repo.changeLabels(subject, { add: [first], remove: [kept, second] });
      await seesIssue(given, { labels: [first] });
    },
  },
  {
    name: "edits a comment in place",
    async run(given: Given): Promise<void> {
      const id = await given.repo.comment(given.issue, "Before");
      await given.repo.editComment(id, "After");
      const { comments } = await seesIssue(given, { comments: [{ id, body: "After" }] });
      if (comments[0]?.editedAt) return;
      // A forge that only keeps whole seconds cannot show an edit made within the first.
      await sleep(1000);
      await given.repo.editComment(id, "Later");
      const later = await seesIssue(given, { comments: [{ id, body: "Later" }] });
      present(later.comments[0]?.editedAt, "time of the edit");
    },
  },
  {
    name: "sets a body, and gives its versions only if the forge keeps them",
    async run(given: Given): Promise<void> {
      const { repo, forge, issue } = given;
      await repo.setBody(issue, "Second");
      const history = [{ body: "First" }, { body: "Second", editor: { isViewer: true } }];
      const { body, versions } = await seesIssue(given, {
        body: "Second",
        versions: forge.capabilities.editHistory ? history : [],
      });
      await sees(given, () => repo.readBody(issue), { body, versions });
    },
  },
  {
    name: "closes and reopens an issue",
    async run(given: Given): Promise<void> {
      const { repo, forge, issue } = given;
      await repo.setIssueState(issue, "notPlanned");
      await seesIssue(given, { state: "closed", notPlanned: forge.capabilities.closeReasons });
      await repo.setIssueState(issue, "open");
      await seesIssue(given, { state: "open", notPlanned: false });
    },
  },
  {
    name: "files issues, and lists the newest first",
    async run(given: Given): Promise<void> {
      const { repo, logins, issue } = given;
      const fields = { title: titled("One"), body: "Text", labels: [MARK] };
      const number = await repo.createIssue({ ...fields, parent: null });
      await sees(given, async () => (await repo.recentIssues()).slice(0, 2), [
        { number, ...fields, byViewer: true },
        { number: issue, byViewer: logins.writer === logins.self },
      ]);
    },
  },
  {
    name: "says that an issue which does not exist is gone",
    async run(given: Given): Promise<void> {
      await expectFailure("Reading a missing issue", readIssue(given, NO_NUMBER), Gone);
      await expectFailure("Reading a missing issue's body", given.repo.readBody(NO_NUMBER), Gone);
    },
  },
  {
    name: "links phases and blockers",
    needs: ["subIssues"],
    async run(given: Given): Promise<void> {
      const { repo, issue } = given;
      const { databaseId: parent } = await seesIssue(given, {});
      const phase = { title: titled("Phase"), body: "", labels: [MARK], parent };
      const [first, second] = [await repo.createIssue(phase), await repo.createIssue(phase)];
      await repo.addBlocker(second, (await seesIssue(given, { parent: issue }, first)).databaseId);
      const blockedBy = [{ repo: null, number: first, state: "open" }];
      await seesIssue(given, { subIssues: [{ labels: [MARK] }, { blockedBy }] });
      await sees(given, () => repo.readBlockers([first, second, NO_NUMBER]), {
        [first]: [],
        [second]: blockedBy,
        [NO_NUMBER]: [],
      });
    },
  },
  {
    name: "sets a project's field whatever the letter case, and lists the options when it has no such one",
    needs: ["projects"],
    async run(given: Given): Promise<void> {
      const { repo, issue } = given;
      const [project, { nodeId }] = [await given.createProject(), await seesIssue(given, {})];
      const set = (option: string) => repo.setProjectField(nodeId, project, "Status", option);
      await set("in progress");
      const refusal = await expectFailure("Setting an unknown option", set("Soon"), Refused);
      present(refusal.match(/Todo, In Progress, Done/), `options in "${refusal}"`);
      await sees(given, () => repo.readIssue(issue, { branch: null, projects: true }), {
        issue: { projectFields: { [project]: { Status: "In Progress" } } },
      });
    },
  },
  {
    name: "reads and answers a discussion",
    needs: ["discussions"],
    async run(given: Given): Promise<void> {
      const { repo } = given;
      const number = await given.startDiscussion("What if?");
      const read = async () => (await repo.readDiscussion(number)).discussion;
      const { nodeId } = await eventually(given, read);
      const top = await repo.commentOnDiscussion(nodeId, null, "Then this");
      await repo.deleteComment(await repo.commentOnDiscussion(nodeId, top, "Doubled"), "discussion");
      const reply = await repo.commentOnDiscussion(nodeId, top, "And that");
      await repo.react(nodeId);
      await sees(given, read, {
        body: "What if?",
        viewerReacted: true,
        comments: [
          { id: top, threadId: top },
          { id: reply, threadId: top },
        ],
      });
      await expectFailure("Reading a missing discussion", repo.readDiscussion(NO_NUMBER), Gone);
    },
  },
];
