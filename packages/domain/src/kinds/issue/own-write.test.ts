import { expect, it } from "vitest";
import { NOW, person, sha } from "../../../test/story";
import { wasShownLate } from "../../item/late-write";
import { MINUTE, plus } from "../../words/instant";
import { issueKind } from "./kind";

const BOT = person("checkweigh", { isViewer: true, isBot: true });
const OWN_LOGIN = person("maintainer", { isViewer: true });
const LATER = plus(NOW, MINUTE);

const label = { path: "issue.labels", comparison: "superset", expected: ["a", "b"], actual: ["a"] };
const labelled = (actor, at, subject = "b") => ({ timeline: [{ kind: "labeled", subject, actor, at }] });
const body = { path: "issue.body.hasHistory", comparison: "exact", expected: true, actual: false };
const head = { path: "issue.head.tree", comparison: "exact", expected: sha(2), actual: sha(1) };
const comment = { path: "issue.markers", comparison: "superset", expected: ["m"], actual: [] };

function wasLate(diffs, issue, tree = {}) {
  const step = {
    executedAt: NOW,
    progress: [{ made: sha(3) }],
    verdict: { diffs: diffs.map((diff) => ({ ...diff, weight: "critical" })) },
  };
  return wasShownLate(issueKind, step, { issue: { timeline: [], versions: [], ...issue } }, { issue: tree });
}

it("takes a write for late only if the forge records it as the step's own", () => {
  expect(wasLate([label], labelled(BOT, LATER))).toBe(true);
  expect(wasLate([label], labelled(OWN_LOGIN, NOW))).toBe(true);
  expect(wasLate([body], { versions: [{ editor: BOT, at: NOW }] })).toBe(true);
  expect(wasLate([head, comment], {}, { head: { sha: sha(3) } })).toBe(true);
});

it("does not if a person made it, under any login, or if nothing shows who did", () => {
  expect(wasLate([label], labelled(person("maintainer"), NOW))).toBe(false);
  expect(wasLate([label], labelled(OWN_LOGIN, LATER))).toBe(false);
  expect(wasLate([label], labelled(BOT, NOW, "a"))).toBe(false);
  expect(wasLate([comment, body], {})).toBe(false);
  expect(wasLate([head], {}, { head: { sha: sha(4) } })).toBe(false);
});
