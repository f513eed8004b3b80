import type { ForgeAdapter } from "@checkweigh/engine";
import { createGitea } from "./gitea";
import { createGiteaSetup } from "./setup/setup";
import { createGiteaSignIn } from "./setup/sign-in";
import { giteaWebhooks } from "./webhook/read-webhook";

export const giteaAdapter: ForgeAdapter = {
  connect(settings) {
    const url = settings.GITEA_URL;
    if (!url) throw new Error("Set GITEA_URL to the root of the Gitea server.");
    return {
      forge: createGitea({
        url,
        token: () => (settings.GITEA_URL === url && settings.GITEA_TOKEN) || null,
        writers: () => settings.CHECKWEIGH_WRITERS,
      }),
      setup: createGiteaSetup(url),
      signIn: createGiteaSignIn(url),
      webhooks: giteaWebhooks(() => settings.GITEA_WEBHOOK_SECRET),
    };
  },
};
