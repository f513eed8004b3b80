import type { Settings } from "@checkweigh/engine";
import { checkGitea } from "./check-gitea";
import { checkGitHub } from "./check-github";

/** Throws one line if the credential is refused, or cannot work on one of the repositories. Passes if none is set. */
export function checkForge(settings: Settings): Promise<void> {
  return settings.forge === "gitea" ? checkGitea(settings) : checkGitHub(settings);
}

export function credentialAdvice({ GITEA_URL }: Settings): string {
  return GITEA_URL
    ? `Set GITEA_TOKEN, with GITEA_URL or --gitea-url as ${GITEA_URL}.`
    : "Set GITHUB_TOKEN, or both GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY.";
}
