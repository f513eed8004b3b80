import { Refused } from "@checkweigh/engine";
import { expect } from "vitest";
import { BRANCH, type Case } from "./scratch";

export const REPOSITORY_CASES: Case[] = [
  {
    name: "reads the default branch and its policy, and claims no more than the forge can do",
    async run({ repo, forge, name, push }) {
      const defaultSha = await push("trunk", { ".checkweigh.yml": "tests: []\n" });
      const repository = await repo.readRepository();
      expect(repository).toMatchObject({
        name,
        defaultBranch: "trunk",
        defaultSha,
        policyText: "tests: []\n",
        rules: { mergeQueue: false },
      });
      const claimed = Object.entries(repository.capabilities).filter(([, value]) => value === true);
      expect(forge.capabilities).toMatchObject(Object.fromEntries(claimed));
    },
  },
  {
    name: "makes and deletes a branch only from where it is",
    async run({ repo, push }) {
      const base = await repo.readBranchHead("trunk");
      await repo.moveBranch(BRANCH, null, base);
      expect(await repo.readBranchHead(BRANCH)).toBe(base);
      const sha = await push(BRANCH, { "fix.txt": "fixed\n" });
      expect((await repo.readIssue(1, { branch: null, projects: false })).branch).toMatchObject({
        name: BRANCH,
        head: { sha, parents: [base] },
        recent: [{ sha }, { sha: base }],
      });
      await expect(repo.moveBranch(BRANCH, base, null)).rejects.toThrow(Refused);
      await expect(repo.moveBranch(BRANCH, null, base)).rejects.toThrow(Refused);
      await repo.moveBranch(BRANCH, sha, null);
      await repo.moveBranch(BRANCH, sha, null);
      expect(await repo.readBranchHead(BRANCH)).toBeNull();
    },
  },
  {
    name: "makes a commit byte for byte",
    needs: "apiCommits",
    async run({ repo, readFile }) {
      const base = await repo.readBranchHead("trunk");
      const changes = [
        { path: "README.md", mode: "100644", content: null },
        { path: "src/é.txt", mode: "100644", content: Buffer.from("text\r\n") },
        { path: "bin", mode: "100755", content: Buffer.from([0, 1]) },
      ];
      await repo.moveBranch(BRANCH, null, base);
      await repo.moveBranch(
        BRANCH,
        base,
        await repo.createCommit({ parents: [base], changes, message: "Change" }),
      );
      const contents = await Promise.all(changes.map(({ path }) => readFile(BRANCH, path)));
      expect(contents).toEqual([null, "text\r\n", "\0\x01"]);
    },
  },
  {
    name: "names its own account, with an address for commits",
    async run({ repo, logins }) {
      expect(await repo.readAccount()).toEqual({
        name: logins.self,
        email: expect.stringMatching(/^\S+@\S+$/),
      });
    },
  },
  {
    name: "gives an address and a header with which git may push",
    async run({ repo }) {
      const { url, authorization } = await repo.remote();
      const statusWith = async (headers) =>
        (await fetch(`${url}/info/refs?service=git-receive-pack`, { headers })).status;
      expect([await statusWith({ authorization }), await statusWith({})]).toEqual([200, 401]);
    },
  },
  {
    name: "polls the ready issues first, and then what has changed",
    async run({ repo, comment, push, settle }) {
      const watch = { readyLabel: "route:ready", pulls: [] };
      await repo.addLabel(1, "route:ready");
      await settle();
      const first = await repo.poll(null, watch);
      expect(first.changes).toEqual([{ kind: "issue", number: 1, labels: ["route:ready"] }]);
      await comment("writer", 1, "/stop");
      await push(BRANCH, { "fix.txt": "fixed\n" });
      await settle();
      const { changes } = await repo.poll(first.cursor, watch);
      expect(changes).toContainEqual({ kind: "comment", on: "issue", number: 1, body: "/stop" });
      expect(changes).toContainEqual({ kind: "branch", name: BRANCH, isDefault: false });
    },
  },
  {
    name: "reads its quotas, if it has any, without using them",
    async run({ repo }) {
      await repo.readRepository();
      const used = async () => (await repo.readQuotas()).map((quota) => quota.used);
      expect(await used()).toEqual(await used());
    },
  },
];
