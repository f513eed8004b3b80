import type { Draft } from "../proposal/proposal";
import type { Feedback } from "./feedback";
import { describeDraft } from "./intake";
import { bullets, fromMaintainer, numbered, paragraphs, untrusted } from "./parts";
import type { Prompt } from "./prompt";
import { task, type IssueText } from "./task";

export interface Assignment {
  draft: Draft | null;
  findings: string | null;
  todos: string[];
  notes: string[];
  feedback: Feedback[];
  tests: string[];
  format: string[];
  hasEarlierChanges: boolean;
  hasBranchMoved: boolean;
  /** The base's commit that is being merged in, and the files in which the two clash. */
  merging: { sha: string; conflicts: string[] } | null;
  /** Why the last run failed, if it did. */
  lastFailure: string | null;
  /** If the last run was lost with its worker: what became of its edits. */
  lostRun?: string;
  /** How the last run described the change. */
  summary: string | null;
  template: string;
}

const NO_WEAKENING =
  "Never delete, skip or loosen a test to make it pass. If a test is itself wrong, change it and say why.";

const JOBS = {
  implement: [
    "Implement this issue by editing the files in this folder.",
    "For a bug, reproduce it first, and mend its cause.",
    "Add a test that fails without your change, where the project has tests.",
    "Keep to what is asked, and follow the conventions of the code around you.",
  ],
  mend: [
    "The change in this folder does not pass. Make it pass by editing its files.",
    "Start from the first failure below: the later ones often follow from it.",
    "Reproduce it if you can, and mend its cause. If it is not the code's doing, change nothing and say so.",
  ],
  answer: [
    "The change in this folder has been read, and there is more to do. Deal with each point below by editing its files.",
    "Where you think that a point is mistaken, leave the code as it is and say why.",
    "Change nothing that no point asks for.",
  ],
  resolve: [
    "The base branch is being merged into the change in this folder, and the two conflict. Resolve that.",
    "Both sides must survive: find out what each meant to do, and keep both. Taking one side whole is rarely right.",
    "Leave no conflict marker, and look for callers that the other side has changed without a conflict.",
  ],
} as const;

const PURPOSES: Record<keyof typeof JOBS, string> = {
  implement: "do what the issue below asks",
  mend: "make the change in this folder pass",
  answer: "deal with the points below",
  resolve: "resolve the conflicts with the base branch",
};

/** The first is what the run is for. Any others came with it. */
function jobsOf({ merging, feedback, todos, hasEarlierChanges }: Assignment): (keyof typeof JOBS)[] {
  const has = (...kinds: Feedback["kind"][]): boolean => feedback.some(({ kind }) => kinds.includes(kind));
  const jobs = [
    Boolean(merging?.conflicts.length) && "resolve",
    has("tests", "checks", "queue") && "mend",
    hasEarlierChanges && has("review", "person") && "answer",
  ] as const;
  const wanted = jobs.filter((job) => job !== false);
  return wanted.length === 0 || todos.length > 0 ? [...wanted, "implement"] : wanted;
}

export function implementPrompt(issue: IssueText, work: Assignment): Prompt {
  const { merging } = work;
  const threads = work.feedback.filter(({ threadId }) => threadId);
  const quote = (feedback: Feedback): string =>
    (feedback.kind === "person" || feedback.isMaintainers ? fromMaintainer : untrusted)(
      feedback.threadId ? `To deal with, as thread ${threads.indexOf(feedback) + 1}` : "To deal with",
      `${feedback.about}:\n\n${feedback.text}`,
    );
  const material = paragraphs(
    issue.adoptedFrom &&
      "This is someone else's pull request. Keep what its author meant, and do not undo their change.",
    `${NO_WEAKENING} If you cannot do this well, ask a question and stop: that is better than a guess.`,
    task(issue),
    work.findings && untrusted("What triage found", work.findings),
    work.draft && untrusted("The approved proposal", describeDraft(work.draft)),
    work.todos.length > 0 && untrusted("Open todos", numbered(work.todos)),
    work.notes.length > 0 && untrusted("Notes from earlier runs", bullets(work.notes)),
    ...work.feedback.flatMap((feedback) => [
      feedback.context &&
        untrusted("The code and the earlier comments that the next point is about", feedback.context),
      quote(feedback),
    ]),
    work.lastFailure && untrusted("The last run failed. Do not repeat the cause", work.lastFailure),
    work.lostRun && untrusted("The last run was cut off, so its work may be unfinished", work.lostRun),
    work.hasEarlierChanges &&
      !issue.adoptedFrom &&
      "The folder already holds the changes of an earlier run. Build on them.",
    work.hasBranchMoved &&
      "Someone has pushed to the branch since that run, and the folder holds their changes too. Where the two " +
        "clash there are conflict markers: keep what that person meant, and leave no marker.",
    merging && `\`git log -p HEAD..${merging.sha}\` shows the commits that are being merged in.`,
    merging &&
      merging.conflicts.length > 0 &&
      untrusted("The files that conflict", merging.conflicts.join("\n")),
    work.format.length > 0 && `These then format your changes, and must succeed:\n${bullets(work.format)}`,
    work.tests.length > 0 && `These must pass afterwards:\n${bullets(work.tests)}`,
    work.summary && untrusted("The pull request's description so far", work.summary),
    work.template && untrusted("The template for a pull request's description", work.template),
    `Result, every field optional:\n${bullets(resultFields(issue, work, threads.length > 0))}`,
  );
  const jobs = jobsOf(work);
  return {
    job: paragraphs(...jobs.map((job) => `${JOBS[job][0]}\n${bullets(JOBS[job].slice(1))}`)),
    purpose: jobs.map((job) => PURPOSES[job]).join(", and to "),
    material,
  };
}

function resultFields({ adoptedFrom }: IssueText, { template }: Assignment, hasThreads: boolean): string[] {
  const described = adoptedFrom
    ? ["`summary`: what you changed and why, for a comment to its author"]
    : [
        "`title` for the pull request, which says what the change does, in the style that `git log` shows",
        `\`summary\`, its description: what the whole change does and why. It replaces any earlier one${template ? ". Fill in the template, without its comments" : ""}`,
      ];
  return [
    ...described,
    "`commitMessage` for the changes that are not committed yet: a subject, a blank line, and why",
    ...(hasThreads
      ? [
          "`replies`, a list of {thread, text}: your answer to each thread by its number, also where you decline",
        ]
      : []),
    "`done`, the numbers of the todos that you finished; `todos`, new ones; `notes` for the next run",
    "`finished: false` if work remains",
    "`question`, only if you cannot go on without a maintainer's answer",
  ];
}
