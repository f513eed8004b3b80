import { startGitea, type GiteaUser, type RealGitea } from "../../gitea/server";
import { startDirector, type Director } from "../agent/director";
import { startCheckweigh, type Stack } from "../stack";
import { CHECK, startCi, type Judge } from "./ci";

export interface Repository {
  /** Owned by `maintainer`, or by the organization `acme`. */
  repo: string;
  /** The keys of its `.checkweigh.yml`. */
  policy?: object;
  /** More of the rule that protects `main`, which requires the check. */
  protection?: object;
  judge?: Judge;
}

export interface Site {
  gitea: RealGitea;
  stack: Stack;
  director: Director;
  maintainer: GiteaUser;
  /** May read, as anyone may. */
  stranger: GiteaUser;
}

const BRISK = { CHECKWEIGH_POLL_SECONDS: "4", CHECKWEIGH_LAG_SECONDS: "5" };

/** A real Gitea with these repositories and their CI, and Checkweigh at work there with a token that is only a writer's. */
export async function withSite(
  repositories: Repository[],
  agents: number,
  use: (site: Site) => Promise<void>,
): Promise<void> {
  const endings: (() => unknown)[] = [];
  try {
    const gitea = await startGitea();
    endings.push(gitea.close);
    const director = await startDirector();
    endings.push(director.close);
    const [maintainer, stranger, ci] = await Promise.all(
      ["maintainer", "stranger", "ci", "checkweigh"].map(gitea.addUser),
    );
    const writers = ["maintainer", "ci", "checkweigh"];
    await gitea.addOrganization("acme", { write: writers, read: ["stranger"] });

    const add = async ({ repo, policy, protection, judge }: Repository) => {
      await gitea.addRepository(repo, {
        isEmpty: true,
        writers: repo.startsWith("acme/") ? [] : writers.slice(1),
      });
      const file = JSON.stringify({ tests: ["true"], proof: false, risk: { merge: "low" }, ...policy });
      await gitea.commit(maintainer, repo, "main", { ".checkweigh.yml": file });
      await maintainer.api("POST", `/repos/${repo}/labels`, { name: "route:ready", color: "#00aa00" });
      await gitea.admin.api("POST", `/repos/${repo}/branch_protections`, {
        ...{ rule_name: "main", enable_status_check: true, status_check_contexts: [CHECK] },
        ...protection,
      });
      const { url, close } = await startCi(ci, repo, judge);
      endings.push(close);
      const hook = { type: "gitea", active: true, events: ["push"], config: { url, content_type: "json" } };
      await gitea.admin.api("POST", `/repos/${repo}/hooks`, hook);
    };
    await Promise.all(repositories.map(add));

    const stack = await startCheckweigh(
      [
        ...["--gitea-url", gitea.url, "--agents", String(agents), "--runner-command", director.command],
        ...repositories.flatMap(({ repo }) => ["--repo", repo]),
      ],
      { GITEA_TOKEN: await gitea.addToken("checkweigh"), CHECKWEIGH_WRITERS: "maintainer", ...BRISK },
    );
    endings.push(() => stack.stop());
    await use({ gitea, stack, director, maintainer, stranger });
  } finally {
    await Promise.all(endings.map((end) => end()));
  }
}
