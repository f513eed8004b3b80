import type { ForgeAdapter } from "@checkweigh/engine";
import { followCredential } from "./follow-credential";
import { createGitHubSetup } from "./setup/setup";
import { createGitHubSignIn } from "./setup/sign-in";
import { MAX_WEBHOOK_BYTES, readWebhook } from "./webhook/read-webhook";

export const gitHubAdapter: ForgeAdapter = {
  connect: (settings) => ({
    forge: followCredential(settings),
    setup: createGitHubSetup(settings.GITHUB_API_URL),
    signIn: createGitHubSignIn(settings.GITHUB_API_URL),
    webhooks: {
      maxBytes: MAX_WEBHOOK_BYTES,
      eventHeader: "x-github-event",
      read: (headers, rawBody) => readWebhook({ secret: settings.GITHUB_WEBHOOK_SECRET, headers, rawBody }),
    },
  }),
};
