import { SCRIPTED_AGENT } from "@checkweigh/selftest";
import { withCommandRunner, type Environment } from "../stack/environment";
import { startEnvironment } from "../stack/start";

export interface SelftestOptions {
  repo: string;
  giteaUrl?: string;
  githubUrl?: string;
  json?: boolean;
}

const SETTING = /^(DATABASE_URL$|TEMPORAL_|GITHUB_|GITEA_|CHECKWEIGH_)/;
/** Other settings could lead to the user's own database, repositories, agents or notifications. */
const KEPT =
  /^(GITHUB_(API_URL|TOKEN)|GITEA_(URL|TOKEN)|CHECKWEIGH_(LAG_SECONDS|PACING|WRITE_LIMITS|WRITERS|COMMIT_EMAIL))$/;

/** The variables of the temporary stack. */
export function selftestEnvironment({ repo, giteaUrl, githubUrl }: SelftestOptions): Environment {
  const kept = Object.entries(process.env).filter(([name]) => !SETTING.test(name) || KEPT.test(name));
  // The agent is one line of our own, and the repository has no code to run, so no sandbox is needed.
  const options = { repo: [repo], giteaUrl, githubUrl, agents: 1, sandbox: false, host: "127.0.0.1" };
  const env = startEnvironment(options, Object.fromEntries(kept));
  return { ...withCommandRunner(env, "scripted", SCRIPTED_AGENT), CHECKWEIGH_POLL_SECONDS: "2" };
}
