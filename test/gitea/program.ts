import { condaFolders, condaInstallers, executables, findOrInstall } from "@checkweigh/supervisor";

const VERSION = "1.25";

const installed = (): string | undefined => executables("gitea", condaFolders("gitea", VERSION))[0];
const installers = condaInstallers("gitea", VERSION);
const advice = "Install micromamba, with which the tests take Gitea from conda-forge.";

/** Why the tests on Gitea are skipped, or null if they run. `.ci/run` skips none: there a missing Gitea fails them. */
export const withoutGitea: string | null =
  installed() || installers.length > 0 || process.env.CHECKWEIGH_SKIP_NOTHING
    ? null
    : `Gitea is not installed. ${advice}`;

export function findGitea(): Promise<string> {
  const wanted = { title: "Gitea", find: async () => installed(), installers, advice };
  return findOrInstall(wanted, { report: console.error });
}
