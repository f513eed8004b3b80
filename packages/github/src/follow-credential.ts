import { AccessLost, type Forge, type Settings } from "@checkweigh/engine";
import { CAPABILITIES } from "./capabilities";
import { createGitHub } from "./github";

/** GitHub under whichever credential the settings hold at each call. */
export function followCredential(
  settings: Pick<Settings, "GITHUB_API_URL" | "CHECKWEIGH_PACING" | "credential">,
): Forge {
  let held: { key: string; github: Forge } | undefined;
  return {
    capabilities: CAPABILITIES,
    repo(name) {
      const { GITHUB_API_URL: apiUrl, CHECKWEIGH_PACING: pacing, credential } = settings;
      if (!credential)
        throw new AccessLost(
          "Checkweigh has no GitHub credential. Connect GitHub in the dashboard's set-up.",
        );
      const key = JSON.stringify(credential);
      if (held?.key !== key) held = { key, github: createGitHub({ apiUrl, credential, pacing }) };
      return held.github.repo(name);
    },
  };
}
