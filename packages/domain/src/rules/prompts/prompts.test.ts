import { expect, it } from "vitest";
import { NO_PROPOSAL } from "../proposal/proposal";
import { askPrompt } from "./ask";
import { withDiff } from "./checkout";
import { discussionPrompt } from "./discussion";
import { withFiles } from "./files";
import { implementPrompt } from "./implement";
import { proposePrompt, triagePrompt } from "./intake";
import { promptText } from "./prompt";
import { reviewProposalPrompt, reviewWorkPrompt } from "./review";
import { task } from "./task";

const said = (login, body) => ({ login, body, isMaintainer: login === "maintainer" });
const issue = {
  ...{
    repo: "acme/shop",
    base: "main",
    number: 7,
    title: "Totals lose a cent",
    body: "0.1 + 0.2 shows as 0.29.",
  },
  ...{ isMaintainers: false, adoptedFrom: null, labels: ["bug"], directions: [], requests: [], answers: [] },
  comments: [said("visitor", "Same here."), said("maintainer", "Keep amounts in cents.")],
};
const draft = {
  proposal: "Store cents.",
  todos: [],
  acceptanceCriteria: ["Totals are exact"],
  affectedAreas: [],
  phases: [],
};
const reviewer = { name: "qa", focus: "qa" };
const fresh = {
  ...{
    draft: null,
    findings: null,
    todos: [],
    notes: [],
    feedback: [],
    tests: ["npm test"],
    format: [],
    template: "",
  },
  ...{ hasEarlierChanges: false, hasBranchMoved: false, merging: null, lastFailure: null, summary: null },
};
const later = (work) =>
  implementPrompt(issue, { ...fresh, hasEarlierChanges: true, summary: "Adds in cents.", ...work });
const thread = {
  ...{ kind: "review", about: "a review thread", threadId: "T", isMaintainers: true },
  text: "src/total.js:3-4\n\nmaintainer: Go with (b).",
  context: "@@ -3 +3 @@\n+  return Math.floor(sum);\n\nmaintainer: (a) floor, or (b) round?",
};
const work = {
  ...{ draft, since: "1a2b3c4", paths: ["src/total.js"], summary: "Adds in cents." },
  ...{
    tests: [{ command: "npm test", passed: true }],
    objections: ["From the review by qa: no test of refunds."],
  },
};

const text = (role, prompt, prompts = {}) => promptText(prompt, role, { prompts });
const mend = later({ feedback: [{ kind: "tests", about: "`npm test` fails", text: "not ok 3 - refunds" }] });
const answers = [{ question: "Round, or floor?", by: "maintainer", answer: "Round." }];
const upload = "https://github.com/user-attachments/assets/0a1b";

it("names the forge that the agent cannot reach", () => {
  const prompt = promptText(mend, "implement", { prompts: {} }, "Gitea");
  expect(prompt).toContain("You have no access to Gitea.");
  expect(prompt).not.toContain("GitHub");
});

it.each(
  Object.entries({
    triage: text("triage", triagePrompt(issue)),
    propose: text(
      "propose",
      proposePrompt({ ...issue, answers }, NO_PROPOSAL, "src/total.js floors a float."),
    ),
    "review-proposal": text("review", reviewProposalPrompt(issue, draft, reviewer)),
    "review-work": withDiff(text("review", reviewWorkPrompt(issue, reviewer, work)), [
      { path: "src/total.js", hunks: "@@ -1 +1 @@\n-a\n+b\n" },
    ]),
    implement: text(
      "implement",
      implementPrompt(issue, { ...fresh, findings: "src/total.js floors a float." }),
    ),
    mend: text("implement", mend),
    "mend-replaced": text("implement", mend, {
      implement: { replace: "Work test first, as CONTRIBUTING.md says.", append: "Write British English." },
    }),
    answer: text("implement", later({ feedback: [thread] })),
    resolve: text("implement", later({ merging: { sha: "5d6e7f8", conflicts: ["src/total.js"] } })),
    ask: text(
      "research",
      askPrompt(issue, {
        question: "maintainer: why cents?",
        since: "1a2b3c4",
        summary: null,
        standing: null,
      }),
    ),
    research: text("research", discussionPrompt("research", "visitor: Why cents?", "")),
    plan: text("plan", discussionPrompt("plan", "visitor: Take euros too.", "Keep it to two issues.")),
    files: withFiles(
      "",
      [
        { kind: "link", name: "issue-4.md", of: "#4" },
        { kind: "image", name: "image-1.png", of: upload },
        { kind: "log", name: "check-1.log", of: "unit tests" },
      ],
      [
        { kind: "link", of: "#9", why: "acme/shop has no issue or pull request #9." },
        { kind: "image", of: `${upload}2c`, why: "It is larger than 5 MB." },
      ],
    ),
  }),
)("the prompt to %s reads as it was last reviewed", async (name, prompt) => {
  await expect(`${prompt}\n`).toMatchFileSnapshot(`snapshots/${name}.txt`);
});

it("drops strangers' comments before a maintainer's, and older before newer, and says so", () => {
  const long = (login, word) => said(login, word.padEnd(30_000, "."));
  const quoted = task({
    ...issue,
    comments: [
      long("maintainer", "First"),
      long("maintainer", "Second"),
      long("maintainer", "Third"),
      long("visitor", "Fourth"),
    ],
  });
  expect(quoted.match(/First|Second|Third|Fourth|Left out.*/g)).toEqual([
    "Second",
    "Third",
    "Left out for lack of room: 2 comments.",
  ]);
});

it("names a file whose diff does not fit, and still shows those after it", () => {
  const files = [
    { path: "big", hunks: "x".repeat(60_001) },
    { path: "image", hunks: null },
    { path: "small", hunks: "+y" },
  ];
  expect(withDiff("", files)).toContain(
    "--- big is left out for lack of room. Read the file\n--- image is binary\n--- small\n+y",
  );
});
