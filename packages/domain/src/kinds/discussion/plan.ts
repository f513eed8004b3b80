import type { Fact } from "../../item/facts";
import { markHandled, recordId } from "../../item/handled";
import type { Message } from "../../item/kind";
import { parkingOf } from "../../item/life";
import { buildPlan, type PlanDraft } from "../../item/plan/build";
import { DONE } from "../../item/plan/plan";
import { tidyComments } from "../../item/plan/tidy";
import { waitWhileParked } from "../../item/plan/waits";
import { planRuns, unreadRuns } from "../../item/runs/launch";
import { refuseOutsider, replyWhyNot, type Replier } from "../../item/slash/refuse";
import type { Command } from "../../rules/commands/catalog";
import { discussionPrompt } from "../../rules/prompts/discussion";
import { resultOf, type Result } from "../../rules/runs/report";
import { isAfter } from "../../words/instant";
import { counted } from "../../words/text/counted";
import { clip, neutralise } from "../../words/text/neutralise";
import {
  discussionTree,
  filedIssues,
  postsOf,
  slashesOf,
  type DiscussionInput,
  type DiscussionSnapshot,
} from "./snapshot";
import type { DiscussionDecision, DiscussionRequest, DiscussionTerms } from "./work";

const FINISHED: Fact<DiscussionTerms>[] = [
  { type: "results.read" },
  { type: "item.finished", outcome: "completed", notice: null },
];

export function discussionComment(
  { discussion }: DiscussionSnapshot,
  message: Message,
  replyTo: string | null = null,
): Command {
  return { kind: "github.commentOnDiscussion", nodeId: discussion.nodeId, replyTo, ...message };
}

function step(
  { snapshot, state, policy }: DiscussionInput,
  draft: PlanDraft<DiscussionTerms>,
): DiscussionDecision {
  return buildPlan(discussionTree(snapshot, state), { snapshot, policy }, draft);
}

export function planDiscussion(input: DiscussionInput): DiscussionDecision {
  const { state, snapshot } = input;
  const { request } = state.work;
  const early = planTidy(input) ?? planSlash(input);
  if (early) return early;
  if (!request) return DONE;
  if (state.life.status === "parked") return waitWhileParked(state.life);

  const [run] = unreadRuns(state);
  const research = run && request.role === "research" && resultOf("research", run.report);
  if (research) return reply(input, request, run.id, neutralise(research.answer), "the answer");
  const plan = run && request.role === "plan" && resultOf("plan", run.report);
  if (plan) return fileIssues(input, request, run.id, plan);

  return planRuns(input, {
    transition: request.role,
    summary: request.role === "research" ? "Research the question" : "Plan issues from the discussion",
    runs: [
      {
        role: request.role,
        base: snapshot.repository.defaultSha,
        prompt: discussionPrompt(request.role, request.thread, request.text),
      },
    ],
    mentions: {
      home: { repo: snapshot.repository.name, url: snapshot.discussion.url },
      own: [snapshot.discussion.number],
      texts: [request.text, request.thread],
      acceptedAt:
        postsOf(snapshot).find(({ id }) => id === request.id)?.createdAt ?? state.startedAt ?? input.now,
    },
    build: (draft) => step(input, draft),
  });
}

function planTidy(input: DiscussionInput): DiscussionDecision | null {
  return tidyComments(input.state, [["discussion", input.snapshot.discussion.comments]], (draft) =>
    step(input, draft),
  );
}

function planSlash(input: DiscussionInput): DiscussionDecision | null {
  const { snapshot, state } = input;
  const isBusy = state.work.request !== null;
  // A second request waits for the first to end.
  const slashes = slashesOf(input);
  const slash = slashes.find(
    ({ name }) => !isBusy || parkingOf(state) || name === "stop" || name === "retry",
  );
  if (!slash) return null;
  const { name, text, comment } = slash;
  const { login } = comment.author;
  const replyTo = comment.threadId || null;
  const replier: Replier<DiscussionTerms> = {
    state,
    comment: (message) => discussionComment(snapshot, message, replyTo),
    build: (draft) => step(input, draft),
  };
  if (!comment.author.canWrite) return refuseOutsider(slash, slashes, replier, snapshot.repository);
  if ((name === "stop" || name === "retry") && !isBusy)
    return replyWhyNot(slash, "nothing is under way here.", replier);

  const thread = postsOf(snapshot)
    .filter(
      ({ author, createdAt, editedAt }) =>
        author.canWrite || author.isViewer || !isAfter(editedAt ?? createdAt, comment.createdAt),
    )
    .map(({ author, body }) => `${author.login}: ${body}`);
  const facts: Fact<DiscussionTerms>[] =
    name === "stop"
      ? [{ type: "item.parked", summary: `Stopped by ${login}.`, needsAttention: false }]
      : name === "retry"
        ? [{ type: "item.retried" }]
        : [
            { type: "item.started", by: login },
            { type: "item.moved", stage: "working" },
            {
              type: "discussion.requested",
              request: {
                role: name,
                id: comment.id,
                replyTo,
                text,
                thread: [snapshot.discussion.title, ...thread].join("\n\n"),
              },
            },
          ];
  return step(input, {
    transition: "acceptCommand",
    summary: `Take /${name} from ${login}`,
    commands: [{ kind: "github.react", subjectId: comment.id, to: `/${name}` }],
    facts: [markHandled(recordId(comment)), ...facts],
  });
}

function reply(
  input: DiscussionInput,
  request: DiscussionRequest,
  runId: string,
  body: string,
  about: string,
): DiscussionDecision {
  return step(input, {
    transition: "reply",
    summary: `Post ${about}`,
    commands: [
      discussionComment(
        input.snapshot,
        { marker: `reply-${runId}`, body: clip(body, 65_000), about },
        request.replyTo,
      ),
    ],
    facts: FINISHED,
  });
}

function fileIssues(
  input: DiscussionInput,
  request: DiscussionRequest,
  runId: string,
  { issues }: Result<"plan">,
): DiscussionDecision {
  const filed = filedIssues(input.snapshot);
  const wanted = issues.map((issue, index) => {
    const marker = `issue-${runId}-${index + 1}`;
    return { ...issue, marker, copies: filed.filter((one) => one.marker === marker) };
  });
  const commands = wanted.flatMap(({ title, body, marker, copies }): Command[] =>
    copies.length === 0
      ? [
          {
            kind: "github.createIssue",
            marker,
            title,
            body: `${neutralise(body)}\n\nFrom ${input.snapshot.discussion.url}`,
            parent: null,
          },
        ]
      : copies
          .slice(1)
          .flatMap(({ number, state }) =>
            state === "open" ? [{ kind: "github.closeIssue", issue: number, as: "notPlanned" }] : [],
          ),
  );
  if (commands.length > 0)
    return step(input, {
      transition: "fileIssues",
      summary: `File ${counted(issues.length, "issue")}`,
      commands,
    });
  const list = wanted.map(({ copies }) => `- #${copies[0]?.number}`).join("\n");
  return reply(
    input,
    request,
    runId,
    `Filed:\n\n${list}\n\nLabel one \`${input.policy.labels.ready}\` to start it.`,
    "the list of issues",
  );
}
