import { AccessLost, Refused, Unavailable } from "@checkweigh/engine";
import { createGitea } from "@checkweigh/gitea";
import { beforeAll, describe, expect, it } from "vitest";
import { withoutGitea } from "../gitea/server";
import { keepsTheForgeContract } from "./contract";
import { giteaScratch } from "./gitea-scratch";
import { ANY_BRANCH, SLOW, times, useGitea } from "./gitea-site";

describe.skipIf(withoutGitea)(
  "Gitea's adapter, on a server with a sub-path, short pages and another time zone,",
  SLOW,
  () => {
    const site = useGitea({
      subPath: "/git",
      settings: { api: { MAX_RESPONSE_ITEMS: 2 }, time: { DEFAULT_UI_LOCATION: "Asia/Kolkata" } },
    });
    let scratch;
    beforeAll(async () => {
      scratch = await giteaScratch(site);
    });

    keepsTheForgeContract(async () => scratch);

    it("finds a closed pull request that is older than those which it lists", async () => {
      const { repo, as, propose } = await site.addRepository();
      const { number } = await propose("agent001/9");
      await repo.updatePull(number, { state: "closed" });
      await as("writer", "POST", "/branches", { new_branch_name: "other", old_ref_name: "agent001/9" });
      await times(4, async () => {
        const later = await repo.openPull({
          head: "other",
          base: "main",
          title: "Later",
          body: "",
          draft: false,
        });
        await repo.updatePull(later, { state: "closed" });
      });
      expect((await repo.readBranch("agent001/9")).pull).toMatchObject({ number, state: "closed" });
      expect((await repo.readBranch("agent001/10")).pull).toBeNull();
    });

    it("gives times in UTC", async () => {
      const number = await scratch.fileIssue("When?", "");
      const { created_at } = await site.users.writer.api("GET", `/repos/${scratch.name}/issues/${number}`);
      expect(created_at).toContain("+05:30");
      const { createdAt } = await scratch.forge.repo(scratch.name).readLinked(number);
      expect(createdAt).toBe(new Date(created_at).toISOString());
    });

    it("has lost access without a token, with a wrong one, and to a repository that it cannot see", async () => {
      let token = null;
      const forge = createGitea({ url: `${site.gitea.url}/`, token: () => token, writers: () => [] });
      const repo = forge.repo(scratch.name);
      await expect(repo.readRepository()).rejects.toThrow(AccessLost);
      token = "0".repeat(40);
      await expect(repo.comment(1, "Hello")).rejects.toThrow(AccessLost);
      token = site.token;
      expect((await repo.readRepository()).name).toBe(scratch.name);
      await site.gitea.addRepository("stranger/secret", { isPrivate: true, isEmpty: true });
      await expect(forge.repo("stranger/secret").readBranchHead("main")).rejects.toThrow(AccessLost);
      await expect(forge.repo("stranger/secret").removeLabel(1, "bug")).rejects.toThrow(AccessLost);
      expect(() => forge.repo("../admin")).toThrow(Refused);
    });

    it("names the scope that a token lacks", async () => {
      const token = await site.gitea.addToken("operator", ["write:repository", "read:user"]);
      await expect(site.connect([], token).repo(scratch.name).comment(1, "Hello")).rejects.toThrow(
        /write:issue/,
      );
    });

    it("finds a server that is down unavailable, and goes on once it is back", async () => {
      const repo = scratch.forge.repo(scratch.name);
      const number = await scratch.fileIssue("Outage", "");
      const { cursor } = await repo.poll(null, { readyLabel: "ready", pulls: [] });
      await site.gitea.kill();
      for (const call of [
        () => repo.readIssue(number, ANY_BRANCH),
        () => repo.comment(number, "Lost"),
        () => repo.moveBranch("gone", "a".repeat(40), null),
        () => repo.readJobLog("job-1-0"),
        () => repo.poll(cursor, { readyLabel: "ready", pulls: [] }),
      ])
        await expect(call()).rejects.toThrow(Unavailable);

      const restarting = site.gitea.restart();
      let reading;
      while (!reading)
        reading = await repo.readIssue(number, ANY_BRANCH).catch((error) => {
          if (!(error instanceof Unavailable)) throw error;
        });
      await restarting;
      expect(reading.issue.comments).toEqual([]);
    });
  },
);
