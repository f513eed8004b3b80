import type { PersonActor } from "../people/person";
import { Refused } from "../ports/failures";
import type { ForgeSetup } from "../ports/forge-setup";
import type { LiveSettings, Saved } from "../settings/live-settings";
import type { OAuthClient, Variables } from "../settings/settings";
import { asRefusal, requireOpenTo } from "./refusals";

/** Gitea has no App that brings a webhook and sign-in with it, so an admin gives each part. */
export interface GiteaSetup {
  /** `url` is a `GiteaUrl`. */
  connectGitea(actor: PersonActor, url: string, token: string): Promise<void>;
  setWebhookSecret(actor: PersonActor, secret: string): Promise<void>;
  setOAuthClient(actor: PersonActor, client: OAuthClient): Promise<void>;
  /** Adds or removes one, so that two admins do not undo each other's changes. */
  setWriter(actor: PersonActor, login: string, isWriter: boolean): Promise<void>;
}

interface Ports {
  live: LiveSettings;
  giteaAt(url: string): ForgeSetup;
  save(actor: PersonActor, change: Saved, text: string): Promise<void>;
  /** Follows the saving of a credential. */
  resumeAll(actor: PersonActor): Promise<void>;
}

export function giteaSetup({ live, giteaAt, save, resumeAll }: Ports): GiteaSetup {
  function connectedUrl(): string {
    const { GITEA_URL, credential } = live.current;
    if (!GITEA_URL || !credential) throw new Refused("This is for a server that is connected to Gitea.");
    return GITEA_URL;
  }

  function refuseIf(isGiven: boolean, variable: string): void {
    if (isGiven) throw new Refused(`${variable} sets this. Change it there, or unset it.`);
  }

  async function saveVariables(
    actor: PersonActor,
    variables: Variables,
    text: string,
    url = connectedUrl(),
  ): Promise<void> {
    const { gitea } = live.saved;
    const kept = gitea?.url === url ? gitea.variables : {};
    await save(actor, { gitea: { url, variables: { ...kept, ...variables } } }, text);
  }

  return {
    async connectGitea(actor, url, token) {
      await requireOpenTo(live, { kind: "gitea", url });
      const { login } = await giteaAt(url).account({ kind: "token", token }).catch(asRefusal);
      await live.chooseForge({ kind: "gitea", url });
      await saveVariables(
        actor,
        { GITEA_TOKEN: token },
        `Connected Gitea at ${url} with a token of ${login}`,
        url,
      );
      await resumeAll(actor);
    },

    async setWebhookSecret(actor, secret) {
      refuseIf(live.isGiven.webhook, "GITEA_WEBHOOK_SECRET");
      await saveVariables(actor, { GITEA_WEBHOOK_SECRET: secret }, "Set the secret of Gitea's webhooks");
    },

    async setOAuthClient(actor, { id, secret }) {
      refuseIf(live.isGiven.signIn, "GITEA_CLIENT_ID");
      const client = { GITEA_CLIENT_ID: id, GITEA_CLIENT_SECRET: secret };
      await saveVariables(actor, client, `Switched Gitea sign-in on, with the application ${id}`);
    },

    async setWriter(actor, login, isWriter) {
      connectedUrl();
      refuseIf(live.isGiven.writers, "CHECKWEIGH_WRITERS");
      const listed = (await live.refresh()).CHECKWEIGH_WRITERS;
      const others = listed.filter((one) => one.toLowerCase() !== login.toLowerCase());
      const wasWriter = others.length < listed.length;
      if (wasWriter === isWriter) return;
      if (isWriter) await save(actor, { writers: [...others, login] }, `Listed ${login} as a writer`);
      else await save(actor, { writers: others }, `Took ${login} off the list of writers`);
    },
  };
}
