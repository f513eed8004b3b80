import { describe, expect, it } from "vitest";
import { hashOf } from "../../words/hash";
import { decideProposal, evolveProposal, NO_PROPOSAL, passes, PROPOSAL_STATUSES } from "./proposal";

const draft = { proposal: "Do it.", todos: [], acceptanceCriteria: [], affectedAreas: [], phases: [] };
const person = { hash: hashOf(draft), by: "maintainer", feedback: "Simpler." };
const INTENTS = {
  start: { reviewers: ["qa"], rule: "anyRejects", rounds: 2 },
  submit: { draft },
  revise: { draft },
  approveReview: { reviewer: "qa", feedback: "" },
  rejectReview: { reviewer: "qa", feedback: "No." },
  approve: person,
  decline: person,
  moreRounds: person,
  startOver: person,
  abort: { by: "maintainer", reason: "Not needed." },
};

const decide = (state, type, fields = {}) => decideProposal(state, { type, ...INTENTS[type], ...fields });
const after = (types) =>
  types.reduce((state, type) => decide(state, type).reduce(evolveProposal, state), NO_PROPOSAL);

const PATHS = {
  none: [],
  drafting: ["start"],
  reviewing: ["start", "submit"],
  revising: ["start", "submit", "rejectReview"],
  awaitingApproval: ["start", "submit", "approveReview"],
  outOfRounds: ["start", "submit", "rejectReview", "revise", "rejectReview"],
  approved: ["start", "submit", "approveReview", "approve"],
  aborted: ["start", "abort"],
};

const asked = { approve: "approved", decline: "revising", startOver: "drafting", abort: "aborted" };
/** Where each intent leads. One that is not listed is refused. */
const LEADS_TO = {
  none: { start: "drafting" },
  drafting: { submit: "reviewing", abort: "aborted" },
  reviewing: { approveReview: "awaitingApproval", rejectReview: "revising", abort: "aborted" },
  revising: { revise: "reviewing", abort: "aborted" },
  awaitingApproval: asked,
  outOfRounds: { ...asked, moreRounds: "revising" },
  approved: {},
  aborted: {},
};

describe.each(PROPOSAL_STATUSES)("a proposal that is %s", (status) => {
  for (const type of Object.keys(INTENTS)) {
    const next = LEADS_TO[status][type];
    it(next ? `is ${next} after ${type}` : `refuses ${type}`, () => {
      expect(after(PATHS[status]).status).toBe(status);
      if (next) expect(after([...PATHS[status], type]).status).toBe(next);
      else
        expect(decide(after(PATHS[status]), type)).toEqual({
          refused: "wrongState",
          message: expect.stringContaining(`Cannot ${type}: the proposal is ${status}`),
        });
    });
  }
});

describe("a proposal", () => {
  it.each(["approve", "decline", "moreRounds", "startOver"])("refuses to %s another text", (type) => {
    const hash = hashOf({ ...draft, todos: ["One more"] });
    expect(decide(after(PATHS.outOfRounds), type, { hash })).toMatchObject({ refused: "stale" });
  });

  it("takes one verdict from each of its reviewers, and none from others", () => {
    const state = { ...after(PATHS.reviewing), reviewers: ["qa", "product"] };
    const reviewed = decide(state, "rejectReview").reduce(evolveProposal, state);
    expect(reviewed.status).toBe("reviewing");
    for (const reviewer of ["qa", "outsider"])
      expect(decide(reviewed, "approveReview", { reviewer })).toMatchObject({ refused: "invalid" });
  });

  it.each([
    ["approve approve", ["anyRejects", "majority", "allReject"]],
    ["approve approve reject", ["majority", "allReject"]],
    ["approve reject", ["allReject"]],
    ["reject reject", []],
  ])("with the verdicts %s passes under %j", (words, rules) => {
    const verdicts = words.split(" ").map((verdict) => ({ verdict }));
    expect(["anyRejects", "majority", "allReject"].filter((rule) => passes(rule, verdicts))).toEqual(rules);
  });
});
