import { NO_CHECK_SIGNS } from "../src/words/snapshot/check-signs";
import { NOW, person, sha, Story } from "./story";

export const EARLIER = "2026-03-01T09:00:00Z";

export const said = (body, id = "C1") => ({ id, author: person("maintainer"), body, createdAt: NOW });
export const entry = (kind, fields) => ({
  ...{ id: `E-${kind}`, kind, subject: null, actor: person("maintainer"), at: NOW },
  ...fields,
});
export const check = (name, status, startedAt = NOW) => ({
  id: name,
  name,
  status,
  startedAt,
  summary: "",
  actions: null,
});

/** An issue that its label has just started. */
export function started(policy) {
  const story = new Story(policy);
  story.next();
  return story.given({ type: "step.superseded" }, { type: "agent.freed" });
}

/** An issue that an agent has, on a branch with one commit. */
export function working(policy) {
  const head = { sha: sha(2), tree: sha(3), parents: [sha(1)] };
  const diff = { digest: "d1", files: [], secrets: [], conflictMarkers: [] };
  return started(policy)
    .given(
      { type: "branch.adopted", name: "agent001/1", pull: null },
      { type: "item.moved", stage: "working" },
    )
    .shows({
      issue: { labels: ["route:ready", "agent001"] },
      branch: { name: "agent001/1", head, recent: [head] },
      comparison: { mergeBase: sha(1), ahead: 1, behind: 0, conflicts: [], diff },
    });
}

/** An issue whose pull request is green and may be merged. It landed some hours ago. */
export function landed(policy) {
  const pull = {
    ...{ number: 2, nodeId: "PR_2", url: "", body: "", state: "open", isDraft: false, isQueued: false },
    ...{ base: "main", headSha: sha(2), mergeCommit: null, mergeState: "clean", reviewDecision: null },
    ...{ reviews: [], requestedReviewers: [], threads: [], comments: [], timeline: [] },
    ...{ labels: [], changedAt: EARLIER },
    checks: [check("test", "passed")],
    checkSigns: NO_CHECK_SIGNS,
  };
  return working(policy)
    .given({ type: "branch.adopted", name: "agent001/1", pull: 2 }, { type: "item.moved", stage: "landed" })
    .has({ attempt: { head: { sha: sha(2), since: EARLIER } } })
    .shows({ issue: { labels: ["route:review"] }, pull });
}
