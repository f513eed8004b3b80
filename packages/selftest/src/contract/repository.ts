import { Refused } from "@checkweigh/engine";
import { fetchOutbound } from "@checkweigh/outbound";
import { eventually, expectAmong, expectFailure, expectLike, present, sees } from "../expect";
import { headOf, type Case, type Given } from "../given";
import { filed, MARK, markedPolicy, POLICY_FILE, titled } from "../marks";

const GIT_TIMEOUT_MS = 60_000;

export const REPOSITORY_CASES: Case[] = [
  {
    name: "reads the default branch and its policy, and claims no more than the forge can do",
    async run(given: Given): Promise<void> {
      const { repo, forge, name, defaultBranch } = given;
      const policyText = markedPolicy(`tests: [] # ${given.issue}`);
      const defaultSha = await given.push(defaultBranch, { [POLICY_FILE]: policyText });
      const expected = { name, defaultSha, policyText, rules: { mergeQueue: false } };
      const { capabilities } = await sees(given, () => repo.readRepository(), expected);
      const claimed = Object.entries(capabilities).filter(([, value]) => value === true);
      expectLike(forge.capabilities, Object.fromEntries(claimed));
    },
  },
  {
    name: "makes and deletes a branch only from where it is",
    async run(given: Given): Promise<void> {
      const { repo, branch, issue } = given;
      const base = await headOf(given, given.defaultBranch);
      await repo.moveBranch(branch, null, base);
      await sees(given, () => repo.readBranchHead(branch), base);
      const sha = await given.push(branch, { [given.file]: "fixed\n" });
      const reading = await sees(given, () => repo.readIssue(issue, { branch: null, projects: false }), {
        branch: { name: branch, head: { sha, parents: [base] } },
      });
      expectLike(reading.branch?.recent.slice(0, 2), [{ sha }, { sha: base }]);
      await expectFailure("Deleting a branch that has moved", repo.moveBranch(branch, base, null), Refused);
      await expectFailure("Making a branch that exists", repo.moveBranch(branch, null, base), Refused);
      await repo.moveBranch(branch, sha, null);
      await sees(given, () => repo.readBranchHead(branch), null);
      await repo.moveBranch(branch, sha, null);
    },
  },
  {
    name: "makes a commit byte for byte",
    needs: ["apiCommits"],
    async run(given: Given): Promise<void> {
      const { repo, branch, file } = given;
      const base = await given.push(branch, { [file]: "doomed\n" });
      const changes = [
        { path: file, mode: "100644", content: null },
        { path: filed("src/é.txt"), mode: "100644", content: Buffer.from("text\r\n") },
        { path: filed("bin"), mode: "100755", content: Buffer.from([0, 1]) },
      ];
      const sha = await repo.createCommit({ parents: [base], changes, message: titled("Change") });
      await repo.moveBranch(branch, base, sha);
      const read = () => Promise.all(changes.map(({ path }) => given.readFile(branch, path)));
      await sees(given, read, [null, "text\r\n", "\0\x01"]);
    },
  },
  {
    name: "names its own account, with an address for commits",
    async run({ repo, logins }: Given): Promise<void> {
      const { name, email } = await repo.readAccount();
      expectLike({ name, isAddress: /^\S+@\S+$/.test(email) }, { name: logins.self, isAddress: true });
    },
  },
  {
    name: "gives an address and a header with which git may push",
    async run({ repo }: Given): Promise<void> {
      const { url, authorization } = await repo.remote();
      async function statusWith(headers: Record<string, string>): Promise<number> {
        const signal = AbortSignal.timeout(GIT_TIMEOUT_MS);
        const reply = await fetchOutbound(`${url}/info/refs?service=git-receive-pack`, { headers, signal });
        await reply.body?.cancel();
        return reply.status;
      }
      expectLike([await statusWith({ authorization }), await statusWith({})], [200, 401]);
    },
  },
  {
    name: "polls the ready issues first, and then what has changed",
    async run(given: Given): Promise<void> {
      const { repo, issue: number, branch } = given;
      const watch = { readyLabel: `${MARK}:ready`, pulls: [] };
      await repo.addLabel(number, watch.readyLabel);
      const cursor = await eventually(given, async () => {
        const first = await repo.poll(null, watch);
        // Last week's comments come too, and so may what an earlier run has left.
        const ready = first.changes.filter(
          (change) =>
            change.kind !== "comment" &&
            !(change.kind === "issue" && change.number < number && change.labels.includes(watch.readyLabel)),
        );
        expectLike(ready, [{ kind: "issue", number, labels: [watch.readyLabel] }]);
        return present(first.cursor, "cursor");
      });
      await repo.comment(number, "Anything new?");
      await given.push(branch, { [given.file]: "fixed\n" });
      await eventually(given, async () => {
        const { changes } = await repo.poll(cursor, watch);
        expectAmong(changes, { kind: "comment", on: "issue", number, body: "Anything new?" });
        expectAmong(changes, { kind: "branch", name: branch, isDefault: false });
      });
    },
  },
  {
    name: "reads its quotas, if it has any, without using them",
    async run(given: Given): Promise<void> {
      const used = async () => (await given.repo.readQuotas()).map((quota) => quota.used);
      await eventually(given, async () => expectLike(await used(), await used()));
    },
  },
];
