import { expect, it } from "vitest";
import { NOW, sha, Story } from "../../../test/story";
import { itemStream } from "../../item/stream";
import { NO_CHECK_SIGNS } from "../../words/snapshot/check-signs";
import { planTrain } from "./plan";

const member = { issue: 1, title: "Add a thing", pull: 2, head: sha(2) };
const check = (status) => ({ id: "c1", name: "ci", status, actions: { runId: "7" } });

it("runs red checks again only once after the default branch is mended", () => {
  const story = new Story();
  story.state = itemStream.initialState("train:acme/shop:1");
  story
    .given(
      { type: "item.started", by: "maintainer" },
      { type: "train.boarded", base: sha(1), members: [member] },
      { type: "train.coupled", trees: [sha(4), sha(5)] },
      { type: "train.pushed", base: sha(1), heads: [member.head] },
      { type: "train.opened", pull: 3 },
      { type: "train.rerun", head: sha(3) },
      { type: "train.baseRed" },
    )
    .shows({
      nextPush: null,
      repository: { baseChecks: [check("passed")] },
      passengers: [{ ...member, train: 1, greenHead: member.head, landedAt: NOW }],
      branch: { name: "train/1", head: { sha: sha(3), tree: sha(5), parents: [sha(1)] } },
      pull: {
        ...{ number: 3, state: "open", base: "main", headSha: sha(3), checks: [check("failed")] },
        ...{
          checkSigns: NO_CHECK_SIGNS,
          title: "",
          body: "",
          timeline: [],
          comments: [],
          requestedReviewers: [],
          reviews: [],
          threads: [],
        },
      },
    });

  const { body } = planTrain(story.input).plan.commands.find((command) => command.body);
  story.shows({ pull: { body } });

  const { plan } = planTrain(story.input);
  expect(plan.transition).toBe("rerunChecks");
  expect(planTrain(story.given(...plan.facts).input)).toMatchObject({ facts: [{ type: "train.tried" }] });
});
