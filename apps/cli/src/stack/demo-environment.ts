import type { DemoOptions } from "./options";
import { withCommandRunner, withOptions, type Environment } from "./environment";
import { layout } from "./layout";

/** Variables that lead to the user's real services, which a demo must not touch. */
const realWorld =
  /^(DATABASE_URL$|TEMPORAL_|GITHUB_|GITEA_|CHECKWEIGH_(URL|TOKEN|DATA|REPOS|SECRET|SIGNING_KEY)$)/;
const receivers = /^CHECKWEIGH_(SLACK|NOTIFY)_/;

const defaults = { CHECKWEIGH_PACING: "false", CHECKWEIGH_LAG_SECONDS: "3", CHECKWEIGH_POLL_SECONDS: "2" };

export function demoEnvironment(base: Environment, options: DemoOptions): Environment {
  const isKept = (name: string) => (receivers.test(name) ? options.notify : !realWorld.test(name));
  const kept = Object.fromEntries(Object.entries(base).filter(([name]) => isKept(name)));
  const env: Environment = { ...defaults, ...withOptions(kept, options) };
  if (env.CHECKWEIGH_RUNNER) return { ...env, CHECKWEIGH_BANNER: "Demo: GitHub is simulated." };
  return {
    ...withCommandRunner(env, "scripted", [process.execPath, layout.demoAgent].map(shellWord).join(" ")),
    CHECKWEIGH_BANNER: "Demo: GitHub is simulated and the agent is scripted.",
  };
}

function shellWord(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}
