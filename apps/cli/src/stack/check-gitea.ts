import { AccessLost, Refused, type Settings } from "@checkweigh/engine";
import { createGiteaSetup } from "@checkweigh/forges";
import { UsageError } from "../usage-error";

type GiteaSettings = Pick<Settings, "GITEA_URL" | "CHECKWEIGH_REPOS" | "credential">;

/** Throws one line if the token is refused, or cannot work on one of the repositories. Passes if none is set. */
export async function checkGitea({
  GITEA_URL: url,
  CHECKWEIGH_REPOS: repos,
  credential,
}: GiteaSettings): Promise<void> {
  if (!url || !credential) return;
  const gitea = createGiteaSetup(url);
  try {
    const { login } = await gitea.account(credential);
    for (const name of repos) {
      const repo = await gitea.repository(credential, name);
      if (!repo)
        throw new Refused(
          `${url} has no ${name} that ${login} can see. Check the name and the account's access.`,
        );
      if (repo.obstacle)
        throw new Refused(
          `${login} cannot work on ${name}: ${repo.obstacle.toLowerCase()}. Change that in its settings on Gitea.`,
        );
    }
  } catch (error) {
    if (error instanceof AccessLost) throw new UsageError(`${url} refused GITEA_TOKEN. ${error.message}`);
    throw error instanceof Refused ? new UsageError(error.message) : error;
  }
}
