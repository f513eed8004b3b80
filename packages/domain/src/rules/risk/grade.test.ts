import { describe, expect, it } from "vitest";
import { CAPABILITIES } from "../../../test/story";
import { DEFAULT_POLICY, parsePolicy } from "../policy/parse";
import { gradeDiff, mergeRisk } from "./grade";

const file = (path, more = {}) => ({
  path,
  previousPath: null,
  status: "modified",
  additions: 1,
  deletions: 0,
  ...more,
});
const renamed = (previousPath, path) => file(path, { previousPath, status: "renamed" });
const diff = (...files) => ({ files, secrets: [], conflictMarkers: [] });
const grades = (summary, policy = DEFAULT_POLICY) =>
  gradeDiff(summary, policy, CAPABILITIES).map(({ code, risk }) => [code, risk]);

describe("gradeDiff", () => {
  it("finds nothing in an ordinary change", () => {
    expect(grades(diff(file("src/CODEOWNERS"), file("src/latest.ts", { status: "deleted" })))).toEqual([]);
  });

  it.each([
    file(".github/workflows/ci.yml"),
    file(".GitHub/Workflows/.hidden.yml"),
    file(".github/workflows/a\nb.yml"),
    file(".github/workflows"),
    file(".github/actions/setup/action.yml"),
    file("docs/codeowners"),
    file(".checkweigh.yml"),
    file("infra/.env"),
    file("db/migrations/1.sql"),
    renamed("CODEOWNERS", "old.txt"),
    renamed("new.txt", ".github/CODEOWNERS"),
  ])("protects $path", (changed) => {
    const policy = { ...DEFAULT_POLICY, protectedPaths: ["/infra/", "**/*.sql"] };
    expect(grades(diff(changed), policy)).toEqual([["protectedPath", "critical"]]);
  });

  it.each([
    ...[".circleci/config.yml", ".buildkite/hooks/pre-command", ".gitlab-ci.yml", "ci/build.gitlab-ci.yml"],
    ...["Jenkinsfile", "services/api/Jenkinsfile", "Jenkinsfile.release", "ci/nightly.jenkinsfile"],
    ...[".travis.yml", "azure-pipelines.yml", ".azure-pipelines/test.yml", "appveyor.yml", ".appveyor.yml"],
    ...[".drone.yml", ".woodpecker/test.yaml", ".cirrus.star", "bitbucket-pipelines.yml", "buildspec.yml"],
    ...[".semaphore/semaphore.yml", ".teamcity/settings.kts", "cloudbuild.yaml", "api/cloudbuild-pr.json"],
    ...[".gitea/workflows/ci.yml", ".forgejo/workflows/ci.yml", ".forgejo/actions/setup/action.yml"],
    ...[".gitmodules", ".lfsconfig"],
  ])("protects %s with no policy", (path) => {
    expect(grades(diff(file(path)))).toEqual([["protectedPath", "critical"]]);
  });

  it.each([
    ...["docs/jenkins.md", "src/circleci/client.ts", ".gitea/ISSUE_TEMPLATE/bug.md", "src/buildspec.ts"],
    ...["src/JenkinsfileParser.java", "docs/ci.yml"],
  ])("does not take %s for a CI system's file", (path) => {
    expect(grades(diff(file(path)))).toEqual([]);
  });

  it("lets an admin approve a line that only looks like a conflict marker", () => {
    expect(gradeDiff({ ...diff(), markerLookalikes: ["a.diff"] }, DEFAULT_POLICY, CAPABILITIES)).toEqual([
      {
        code: "markerLookalike",
        risk: "critical",
        message: "Adds what looks like a conflict marker: a.diff.",
      },
    ]);
  });

  it("lets an admin approve a secret, and nobody a conflict marker", () => {
    const summary = {
      files: [],
      secrets: [{ path: "a.ts", line: 3, rule: "npm" }],
      conflictMarkers: ["b.ts"],
    };
    expect(gradeDiff(summary, DEFAULT_POLICY, CAPABILITIES)).toEqual([
      {
        code: "conflictMarkers",
        risk: "critical",
        fatal: true,
        message: "Conflict markers are left in b.ts.",
      },
      { code: "secret", risk: "critical", message: "Adds what looks like a secret: a.ts:3 (npm)." },
    ]);
  });

  it("grades size past the limit", () => {
    expect(grades(diff(file("a", { additions: 1000, deletions: 1000 })))).toEqual([]);
    expect(grades(diff(file("a", { additions: 1001, deletions: 1000 })))).toEqual([["largeDiff", "medium"]]);
  });

  it.each(["a.test.ts", "pkg/a_test.go", "test_a.py", "src/__tests__/a.js", "src/CartTest.java", "test.js"])(
    "notices %s deleted or renamed away",
    (path) => {
      expect(grades(diff(file(path, { status: "deleted" })))).toEqual([["deleteTests", "medium"]]);
      expect(grades(diff(renamed(path, "notes.txt")))).toEqual([["deleteTests", "medium"]]);
      expect(grades(diff(renamed(path, `moved/${path}`)))).toEqual([]);
    },
  );
});

describe("mergeRisk", () => {
  const { policy } = parsePolicy(`risk:
  rules:
    - { merge: critical, when: { anyPath: "**/*.sql" } }
    - { merge: low, when: { onlyPaths: "docs/**", maxLines: 10, approvedOnGitHub: true } }`);

  it.each([
    ["docs alone", diff(file("docs/a.md")), true, "low"],
    ["docs without approval", diff(file("docs/a.md")), false, "high"],
    ["too many lines", diff(file("docs/a.md", { additions: 11 })), true, "high"],
    ["code renamed into docs", diff(renamed("src/a.ts", "docs/a.md")), true, "high"],
    ["an empty diff", diff(), true, "high"],
    ["two matching rules", diff(file("docs/a.SQL")), true, "critical"],
  ])("grades %s", (_, summary, approvedOnGitHub, risk) => {
    expect(mergeRisk(summary, policy, { approvedOnGitHub }).risk).toBe(risk);
  });

  it("says why", () => {
    expect(mergeRisk(diff(file("a.sql")), policy, { approvedOnGitHub: false }).message).toBe(
      "Risk rule 1 makes this merge critical: a changed path matches **/*.sql.",
    );
  });
});
