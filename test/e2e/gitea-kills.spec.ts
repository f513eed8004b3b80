import { expect } from "@playwright/test";
import { withoutGitea } from "../gitea/server";
import { PATIENCE_MS, Project, soon } from "./gitea/project";
import { withSite } from "./gitea/site";
import { crash } from "./processes";
import { test, type Json } from "./stack";

const REPO = "maintainer/shop";
const ISSUES = 20;

test.skip(withoutGitea !== null, withoutGitea ?? "");

test("Gitea and the worker are killed and restarted during 20 issues, and each merges once", async () => {
  test.setTimeout(PATIENCE_MS);
  await withSite([{ repo: REPO }], 4, async (site) => {
    const { gitea, stack } = site;
    const project = new Project(site, REPO);
    const issues: number[] = [];
    for (let count = 1; count <= ISSUES; count++) issues.push(await project.file(`Change ${count}`));
    const items = async (): Promise<Json[]> => (await stack.api("/items")).items;
    const untilMerged = (count: number) =>
      soon(
        async () => (await items()).filter(({ state }) => state === "merged").length,
      ).toBeGreaterThanOrEqual(count);
    // The last issue is kept at work, so that every blow falls before the end however fast the others are.
    const release = site.director.hold(`Change ${ISSUES}`);
    for (const issue of issues) await project.start(issue);

    await untilMerged(2);
    await gitea.kill();
    await soon(async () => JSON.stringify(await items())).toContain("ECONNREFUSED");
    await gitea.restart();
    await untilMerged(7);
    await crash(stack, "worker");
    await untilMerged(12);
    await Promise.all([gitea.kill(), crash(stack, "worker")]);
    await gitea.restart();
    release();

    for (const issue of issues) await project.expectFinished(issue);
    const main = await project.main();
    // Gitea may be cut off between pushing a merge and recording it. So git says what merged, and how often.
    await soon(() => project.pulls()).toMatchObject(issues.map(() => ({ state: "closed" })));
    for (const issue of issues) {
      expect(await main("show", `HEAD:issue-${issue}.txt`)).toBe(`Done for ${issue}`);
      expect(await main("rev-list", "--count", "HEAD", "--", `issue-${issue}.txt`)).toBe("1");
    }
    // A second merge of one change would be an empty commit. One commit was there before.
    expect(await main("rev-list", "--count", "HEAD")).toBe(String(ISSUES + 1));
    await soon(() => stack.api("/inbox")).toEqual({ entries: [] });
  });
});
