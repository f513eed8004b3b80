import { expect, it } from "vitest";
import { landed } from "../../../../test/stages";
import { sha } from "../../../../test/story";

it("does not update a branch whose merge stands rejected", () => {
  const story = landed().shows({ repository: { rules: { requireUpToDate: true } } });
  expect(story.next().transition).toBe("merge");
  story.answers("reject").shows({
    repository: { defaultSha: sha(5) },
    comparison: { behind: 1 },
    pull: { mergeState: "behind" },
  });
  expect(story.next().reason).toBe("rejected");
  expect(story.state.hasTurn).toBe(false);
  expect(story.answers("retry").next().transition).toBe("updateBranch");
});
