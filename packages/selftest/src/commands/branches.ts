import { present, sees } from "../expect";
import { openPull, seesPull, untilTried } from "../given";
import { titled } from "../marks";
import { writeFiles } from "../write-files";
import { messageOn, type CommandCases, type Stage } from "./stage";

const open = (stage: Stage, draft = false) => openPull(stage, { draft, body: stage.text });

async function mergeable(stage: Stage) {
  await open(stage);
  const { number: pull, headSha: sha, nodeId } = await untilTried(stage);
  return { nodeId, merging: { pull, sha, base: stage.defaultBranch, graded: "high" as const } };
}

async function queueable(stage: Stage) {
  await stage.requireQueue();
  return mergeable(stage);
}

/** These leave their issue as it is, so they can share one. The last ones give the repository CI and a queue. */
export const BRANCH_COMMANDS = {
  "git.createBranch": { arrange: ({ branch, base }) => ({ branch, sha: base }) },
  "git.deleteBranch": {
    arrange: async ({ branch, commit }) => ({ branch, sha: await commit(), losesWork: false }),
  },
  "git.push": {
    async arrange({ engine, repo, git, item, branch, base, file, text }) {
      await repo.moveBranch(branch, null, base);
      const { patch: bytes, tree } = await writeFiles(git, base, { [file]: text });
      const patch = await engine.store.putBlob(item, bytes);
      return { branch, base, mergeParent: null, patch, tree, message: text, mustSign: false };
    },
  },
  "git.unpush": {
    async arrange(stage) {
      const { branch } = await sees(stage, stage.read, { branch: { head: { sha: await stage.commit() } } });
      const { tree, parents } = present(branch, "branch").head;
      return { branch: stage.branch, base: present(parents[0], "parent"), tree };
    },
  },
  "git.pushTrain": {
    async arrange({ git, branch: first, base, commit, method, text }) {
      const [branch, heads] = [`${first}-train`, [await commit()]];
      const { tree } = present((await git.bundle(base, heads)).steps[0], "bundle");
      const train = { branch, replaces: null, base, heads, tree, keepsHistory: method === "merge" };
      return { shownBy: { branch }, ...train, message: text, mustSign: false };
    },
  },
  "git.pushRevert": {
    async arrange({ git, branch: first, base: from, commit, text }) {
      const [branch, to] = [`${first}-revert`, await commit()];
      const { tree } = present(await git.revert(to, from, to), "commit to revert");
      const revert = { branch, replaces: null, base: to, from, to, tree };
      return { shownBy: { branch }, ...revert, message: text, mustSign: false };
    },
  },

  "github.openPull": {
    async arrange({ forge, commit, branch: head, defaultBranch: base, text }) {
      await commit();
      return { head, base, title: titled(text), body: text, draft: forge.capabilities.drafts };
    },
  },
  "github.closePull": {
    async arrange(stage) {
      await open(stage);
      return { head: stage.branch, losesWork: true };
    },
  },
  "github.describePull": {
    arrange: async (stage) => ({
      pull: (await open(stage)).number,
      marker: "description-1",
      body: "<!-- checkweigh:begin -->\n\nWhy.\n\n<!-- checkweigh:description-1 -->",
    }),
  },
  "github.setDraft": {
    needs: ["drafts"],
    async arrange(stage) {
      const { number: pull, nodeId } = await open(stage, true);
      return { pull, nodeId, draft: false };
    },
  },
  "github.requestReviews": {
    needs: ["reviews"],
    arrange: async (stage) => ({ pull: (await open(stage)).number, reviewers: [stage.logins.reviewer] }),
  },
  "github.withdrawReviews": {
    needs: ["reviews"],
    async arrange(stage) {
      const [{ number: pull }, reviewers] = [await open(stage), [stage.logins.reviewer]];
      await stage.repo.requestReviews(pull, reviewers);
      return { pull, reviewers };
    },
  },
  "github.replyToThread": {
    needs: ["threads", "reviews"],
    async arrange(stage) {
      const { file: path } = stage;
      await stage.requestChanges((await open(stage)).number, { body: "No", path, remark: "Why?" });
      const { threads } = await seesPull(stage, { threads: [{ path }] });
      return { threadId: present(threads[0], "thread").id, ...messageOn(stage, "reply") };
    },
  },
  "github.updateBranch": {
    async arrange(stage) {
      const { number: pull, headSha: head } = await open(stage);
      const defaultSha = await stage.push(stage.defaultBranch, { [`${stage.file}.base`]: stage.text });
      await sees(stage, stage.read, { repository: { defaultSha } });
      await untilTried(stage);
      return { pull, head, base: stage.defaultBranch };
    },
  },
  "github.merge": {
    arrange: async (stage) => ({ ...(await mergeable(stage)).merging, method: stage.method }),
  },

  "github.rerunChecks": {
    needs: ["rerun", "jobs"],
    async arrange(stage) {
      await stage.addFlakyJob("A log.");
      await open(stage);
      const { checks } = await seesPull(stage, { checks: [{ status: "failed" }] });
      const { id, name, actions } = present(checks?.[0], "check");
      return { runId: present(actions, "job behind the check").runId, checkIds: [id], names: [name] };
    },
  },
  "github.enqueue": {
    needs: ["queue"],
    async arrange(stage) {
      const { merging, nodeId } = await queueable(stage);
      return { ...merging, nodeId };
    },
  },
  "github.dequeue": {
    needs: ["queue"],
    async arrange(stage) {
      const { merging, nodeId } = await queueable(stage);
      await stage.repo.enqueue(nodeId, merging.sha);
      return { pull: merging.pull, nodeId };
    },
  },
} satisfies Partial<CommandCases>;
