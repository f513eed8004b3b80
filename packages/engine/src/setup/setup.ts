import type { Engine } from "../engine";
import type { PersonActor } from "../people/person";
import type { Audit } from "../ports/audit";
import { AccessLost, Refused } from "../ports/failures";
import type { ForgeAccount, ForgeSetup, ReachableRepo } from "../ports/forge-setup";
import type { LiveSettings, Saved } from "../settings/live-settings";
import type { Credential, RunnerDefinition } from "../settings/settings";
import { connectRepo, setShadow } from "./connect-repo";
import { isPublicAddress } from "./public-address";

export interface SetupState {
  githubUrl: string;
  hasPublicAddress: boolean;
  credential: Credential["kind"] | null;
  runner: string;
  runners: { name: string; kind: RunnerDefinition["kind"]; isFound: boolean }[];
  isGiven: LiveSettings["isGiven"];
}

/** What an admin does to connect the server. No method returns a secret. Bad input throws `Refused`. */
export interface Setup {
  state(): SetupState;
  /** Asks GitHub who the credential is, and what it reaches. */
  reach(): Promise<ForgeAccount & { repos: ReachableRepo[] }>;
  appForm(organization: string | null, state: string): { action: string; manifest: string };
  finishApp(actor: PersonActor, code: string): Promise<void>;
  useToken(actor: PersonActor, token: string): Promise<void>;
  pickRunner(actor: PersonActor, name: string): Promise<void>;
  connect(actor: PersonActor, repo: string, isShadow: boolean): Promise<void>;
  setShadow(actor: PersonActor, repo: string, isShadow: boolean): Promise<void>;
}

export interface SetupPorts {
  engine: Engine & { store: Audit };
  live: LiveSettings;
  github: ForgeSetup;
  /** Looks for a program by name or path, and never runs it. */
  isInstalled(program: string): boolean;
}

export function createSetup({ engine, live, github, isInstalled }: SetupPorts): Setup {
  const settings = live.current;

  function credential(): Credential {
    if (!settings.credential) throw new Refused("Connect GitHub first.");
    return settings.credential;
  }

  function refuseIfGiven(): void {
    if (live.isGiven.credential)
      throw new Refused("The server's environment sets the GitHub credential. Change it there, or unset it.");
  }

  async function save(actor: PersonActor, change: Saved, text: string): Promise<void> {
    await live.save(change);
    await engine.store.audit({ actor: actor.name, kind: "setup", text });
  }

  return {
    state: () => ({
      githubUrl: github.webUrl,
      hasPublicAddress: isPublicAddress(settings.CHECKWEIGH_URL),
      credential: settings.credential?.kind ?? null,
      runner: settings.CHECKWEIGH_RUNNER,
      runners: Object.entries(settings.runners).map(([name, runner]) => ({
        name,
        kind: runner.kind,
        isFound: runner.kind === "command" || isInstalled(runner.path ?? runner.kind),
      })),
      isGiven: live.isGiven,
    }),

    async reach() {
      const [account, repos] = await Promise.all([
        github.account(credential()),
        github.repositories(credential()),
      ]).catch(asRefusal);
      return { ...account, repos };
    },

    appForm(organization, state) {
      refuseIfGiven();
      const dashboardUrl = settings.CHECKWEIGH_URL;
      return github.appForm({ dashboardUrl, organization, state, hasWebhook: isPublicAddress(dashboardUrl) });
    },

    async finishApp(actor, code) {
      refuseIfGiven();
      const { id, privateKey, webhookSecret, client } = await github.createApp(code);
      const saved = {
        apiUrl: settings.GITHUB_API_URL,
        credential: { GITHUB_APP_ID: id, GITHUB_APP_PRIVATE_KEY: privateKey },
        app: {
          GITHUB_WEBHOOK_SECRET: webhookSecret ?? undefined,
          GITHUB_CLIENT_ID: client.id,
          GITHUB_CLIENT_SECRET: client.secret,
        },
      };
      await save(actor, { github: saved }, `Connected GitHub as the new App ${id}`);
    },

    async useToken(actor, token) {
      refuseIfGiven();
      const { login } = await github.account({ kind: "token", token }).catch(asRefusal);
      const saved = { apiUrl: settings.GITHUB_API_URL, credential: { GITHUB_TOKEN: token }, app: {} };
      await save(actor, { github: saved }, `Connected GitHub with a token of ${login}`);
    },

    async pickRunner(actor, name) {
      if (live.isGiven.runner)
        throw new Refused(
          "CHECKWEIGH_RUNNER or --runner sets the default runner. Change it there, or unset it.",
        );
      if (!Object.hasOwn(settings.runners, name))
        throw new Refused(
          `No runner is named ${name}. Pick one of: ${Object.keys(settings.runners).join(", ")}.`,
        );
      await save(actor, { runner: name }, `Made ${name} the default runner`);
    },

    connect: async (actor, name, isShadow) =>
      connectRepo(engine, github, { actor, credential: credential(), name, isShadow }).catch(asRefusal),

    setShadow: (actor, repo, isShadow) => setShadow(engine, actor, repo, isShadow),
  };
}

function asRefusal(error: unknown): never {
  throw error instanceof AccessLost ? new Refused(error.message) : error;
}
