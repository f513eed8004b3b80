import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import type { Repository } from "@checkweigh/domain";
import { createGitHub } from "@checkweigh/github";
import type { CallCounts } from "@checkweigh/github-sim";
import { createSpawner, createWorkspace } from "@checkweigh/workspace";
import { hostGitHub, REPO, type Host } from "../stack/github";
import { AGENTS, INSTANT_AGENT } from "../stack/rig";
import { timed } from "../statistics";

/** Takes issues to merged, twenty at a time, with no Temporal, Postgres, planner, sandbox or webhooks. */
export async function runBareScript(issues: number): Promise<{ ms: number; calls: CallCounts }> {
  const host = await hostGitHub();
  try {
    const waiting = await host.file(issues);
    const deliver = scriptFor(host);
    const ms = await timed(async () => {
      for (const issue of waiting) await host.label(issue);
      await Promise.all(
        Array.from({ length: AGENTS }, async () => {
          for (let issue = waiting.shift(); issue; issue = waiting.shift()) await deliver(issue);
        }),
      );
    });
    return { ms, calls: host.sim.calls.of(host.sim.app().login) };
  } finally {
    await host.close();
  }
}

/** The calls of a small issue's steps, in their order and through the same adapters, with one look after each. */
function scriptFor({ sim, folder }: Host): (issue: number) => Promise<void> {
  const { id, privateKey } = sim.app();
  const credential = { kind: "app", id: String(id), privateKey } as const;
  const github = createGitHub({ apiUrl: sim.apiUrl, credential, pacing: false }).repo(REPO);
  const git = createWorkspace({
    root: join(folder, "workspace"),
    author: { name: "Checkweigh", email: "checkweigh@localhost" },
    signingKey: null,
    diskLimitBytes: Infinity,
    spawner: createSpawner(join(import.meta.dirname, "../../apps/worker/dist/spawner.js")),
  }).repo(REPO, github.remote);

  return async (issue) => {
    const [branch, worktree] = [`agent001/${issue}`, `issue-${issue}`];
    const look = (name: string | null) => github.readIssue(issue, { branch: name, projects: false });
    async function record(row: string): Promise<void> {
      await github.setBody(issue, `${(await github.readBody(issue)).body}\n${row}`);
    }
    async function run(role: string, { defaultBranch: name, defaultSha: base }: Repository) {
      await git.readFiles(base, ["AGENTS.md"]);
      const origin = await git.origin({ name, sha: base });
      const tree = await git.checkout(worktree, { base, mergeParent: null, carry: null, origin });
      const env = { CHECKWEIGH_ROLE: role, CHECKWEIGH_ISSUE: String(issue) };
      await promisify(execFile)("/bin/sh", ["-c", INSTANT_AGENT], { cwd: tree.path, env });
      return tree;
    }

    const { issue: subject } = await look(null);
    await github.react(subject.nodeId);
    await run("triage", (await look(null)).repository);
    const { repository } = await look(null);
    const { defaultBranch, defaultSha: base } = repository;
    await github.addLabel(issue, "agent001");
    await look(branch);

    const { patch } = await (await run("implement", repository)).capture();
    const changes = { base, mergeParent: null, patch };
    const committedAt = new Date().toISOString();
    const clone = await git.checkout(`${worktree}-tests`, {
      base,
      mergeParent: null,
      carry: changes,
      committedAt,
    });
    await promisify(execFile)("/bin/sh", ["-c", "true"], { cwd: clone.path });
    await git.remove(`${worktree}-tests`);
    await git.compareUnpublished((await look(branch)).repository.defaultSha, changes);
    const sha = await git.push(branch, changes, {
      message: "Add a note",
      at: new Date().toISOString(),
      replaces: null,
    });
    const text = { title: "Add a note", body: `Closes #${issue}` };
    const pull = await github.openPull({ ...text, head: branch, base: defaultBranch, draft: false });
    await git.compare((await look(branch)).repository.defaultSha, sha);

    await github.changeLabels(subject, { add: ["route:review"], remove: ["route:ready", "agent001"] });
    await record("Pushed\nLanded");
    await git.compare((await look(branch)).repository.defaultSha, sha);

    await github.merge(pull, { sha, method: "squash" });
    await look(branch);
    await github.moveBranch(branch, sha, null);
    await github.removeLabel(issue, "route:review");
    await record("Merged");
    await git.remove(worktree);
    if ((await look(branch)).pull?.state !== "merged") throw new Error(`#${pull} was not merged.`);
  };
}
