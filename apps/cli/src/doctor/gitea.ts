import type { Credential, Settings } from "@checkweigh/engine";
import { createGitea, createGiteaSetup } from "@checkweigh/forges";
import { checkGitea } from "../stack/check-gitea";
import { examine, ok, warning, type Finding, type Verdict } from "./finding";
import { judgePolicy } from "./policy";

type GiteaSettings = Pick<Settings, "GITEA_TOKEN" | "CHECKWEIGH_WRITERS"> & {
  GITEA_URL: string;
  credential: Credential;
};

/** The token, and then each repository, its policy and its writers. What rests on something broken is left out. */
export async function examineGitea(settings: GiteaSettings, repos: string[]): Promise<Finding[]> {
  const { GITEA_URL: url, GITEA_TOKEN: token = null } = settings;
  const forge = createGitea({ url, token: () => token, writers: () => settings.CHECKWEIGH_WRITERS });
  const reaching = (names: string[], detail: string) => () =>
    checkGitea({ ...settings, CHECKWEIGH_REPOS: names }).then(() => ok(detail));

  async function examineRepo(repo: string): Promise<Finding[]> {
    const access = await examine(repo, reaching([repo], "The token sees it, and its account may push."));
    if (access.status !== "ok") return [access];
    return [
      access,
      await examine(`${repo} policy`, async () =>
        judgePolicy((await forge.repo(repo).readRepository()).policyText),
      ),
      await examine(`${repo} writers`, () => checkWriters(settings, repo)),
    ];
  }

  const findings = [await examine("Gitea", reaching([], `${url} accepts the token.`))];
  for (const repo of findings[0]?.status === "ok" ? repos : []) findings.push(...(await examineRepo(repo)));
  return findings;
}

async function checkWriters(
  { GITEA_URL, credential, CHECKWEIGH_WRITERS: writers }: GiteaSettings,
  repo: string,
): Promise<Verdict> {
  if (!(await createGiteaSetup(GITEA_URL).needsWriters(credential, repo)))
    return ok("A user owns it, so Gitea tells who may write.");
  const why = "An organization owns it, so Gitea does not tell who may write";
  return writers.length > 0
    ? ok(`${why}. The listed writers count: ${writers.join(", ")}.`)
    : warning(
        `${why}, and no writer is listed: everyone is a stranger there. List them in Settings, or in CHECKWEIGH_WRITERS.`,
      );
}
