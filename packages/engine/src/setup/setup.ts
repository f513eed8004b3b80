import type { Engine } from "../engine";
import type { PersonActor } from "../people/person";
import { resumeMended } from "../people/resume-mended";
import type { Audit } from "../ports/audit";
import { Refused } from "../ports/failures";
import type { ForgeKind } from "../ports/forge-memory";
import type { ForgeAccount, ForgeSetup, ReachableRepo } from "../ports/forge-setup";
import type { Readiness } from "../ports/runners";
import type { LiveSettings, Saved } from "../settings/live-settings";
import type { RunnerDefinition } from "../settings/definitions";
import { GITHUB } from "../settings/forge-choice";
import type { Credential } from "../settings/settings";
import { connectRepo, setShadow, type Connected } from "./connect-repo";
import { giteaSetup, type GiteaSetup } from "./gitea";
import { asRefusal, nameOfForge, requireOpenTo } from "./refusals";
import { isPublicAddress } from "./public-address";

export interface SetupState {
  forge: ForgeKind;
  /** Where its pages are. */
  forgeUrl: string;
  isForgeChosen: boolean;
  dashboardUrl: string;
  hasWebhookSecret: boolean;
  hasSignIn: boolean;
  writers: string[];
  hasPublicAddress: boolean;
  credential: Credential["kind"] | null;
  runner: string;
  runners: ({ name: string; kind: RunnerDefinition["kind"] } & Readiness)[];
  sealing: { isOn: boolean; obstacle: string | null };
  isGiven: LiveSettings["isGiven"];
}

/** What an admin does to connect the server. No method returns a secret. Bad input throws `Refused`. */
export interface Setup extends GiteaSetup {
  state(): Promise<SetupState>;
  /** Asks the forge who the credential is, and what it reaches. */
  reach(): Promise<ForgeAccount & { repos: ReachableRepo[] }>;
  appForm(organization: string | null, state: string): Promise<{ action: string; manifest: string }>;
  finishApp(actor: PersonActor, code: string): Promise<void>;
  useToken(actor: PersonActor, token: string): Promise<void>;
  pickRunner(actor: PersonActor, name: string): Promise<void>;
  setSealing(actor: PersonActor, isSealed: boolean): Promise<void>;
  /** Without `isShadow`, one that was disconnected gets the mode that it had. */
  connect(actor: PersonActor, repo: string, isShadow?: boolean): Promise<Connected>;
  setShadow(actor: PersonActor, repo: string, isShadow: boolean): Promise<void>;
}

export interface SetupPorts {
  engine: Engine & { store: Audit };
  live: LiveSettings;
  forge: ForgeSetup;
  /** For an address that is not chosen yet. */
  giteaAt(url: string): ForgeSetup;
  readinessOf(runner: RunnerDefinition): Readiness;
  /** Why no program could work sealed here. */
  sealingObstacle: string | null;
}

export function createSetup({
  engine,
  live,
  forge,
  giteaAt,
  readinessOf,
  sealingObstacle,
}: SetupPorts): Setup {
  const settings = live.current;

  function credential(): Credential {
    if (!settings.credential) throw new Refused(`Connect ${nameOfForge(live)} first.`);
    return settings.credential;
  }

  async function saveGitHub(actor: PersonActor, github: Saved["github"], text: string): Promise<void> {
    await live.chooseForge(GITHUB);
    await save(actor, { github }, text);
    await resumeAll(actor);
  }

  async function resumeAll(actor: PersonActor): Promise<void> {
    for (const { name } of await engine.store.repos()) await resumeMended(engine, actor, name, "credential");
  }

  async function save(actor: PersonActor, change: Saved, text: string): Promise<void> {
    await live.save(change);
    await engine.store.audit({ actor: actor.name, kind: "setup", text });
  }

  /** A server that has repositories already stays as it is, since their work may need other hosts. */
  async function sealsUnasked(): Promise<boolean> {
    if (live.isGiven.sealing || live.saved.isSealed !== undefined || sealingObstacle) return false;
    const runner = settings.runners[settings.CHECKWEIGH_RUNNER];
    return (
      Boolean(runner && readinessOf(runner).worksSealed) && (await engine.store.repos("all")).length === 0
    );
  }

  async function setSealing(actor: PersonActor, isSealed: boolean): Promise<void> {
    if (live.isGiven.sealing) throw new Refused("CHECKWEIGH_SEALED sets this. Change it there, or unset it.");
    if (isSealed && sealingObstacle) throw new Refused(sealingObstacle);
    await save(
      actor,
      { isSealed },
      isSealed ? "Sealed the network of agents" : "Opened the network of agents",
    );
  }

  return {
    ...giteaSetup({ live, giteaAt, save, resumeAll }),
    setSealing,
    state: async () => ({
      forge: settings.forge,
      forgeUrl: forge.webUrl,
      isForgeChosen: live.chosenForge !== null,
      dashboardUrl: settings.CHECKWEIGH_URL,
      hasWebhookSecret: Boolean(
        settings.forge === "gitea" ? settings.GITEA_WEBHOOK_SECRET : settings.GITHUB_WEBHOOK_SECRET,
      ),
      hasSignIn: settings.oauthClient !== null,
      writers: settings.CHECKWEIGH_WRITERS,
      hasPublicAddress: isPublicAddress(settings.CHECKWEIGH_URL),
      credential: settings.credential?.kind ?? null,
      runner: settings.CHECKWEIGH_RUNNER,
      runners: Object.entries(settings.runners).map(([name, runner]) => ({
        name,
        kind: runner.kind,
        ...readinessOf(runner),
      })),
      sealing: { isOn: settings.CHECKWEIGH_SEALED || (await sealsUnasked()), obstacle: sealingObstacle },
      isGiven: live.isGiven,
    }),

    async reach() {
      const [account, repos] = await Promise.all([
        forge.account(credential()),
        forge.repositories(credential()),
      ]).catch(asRefusal);
      return { ...account, repos };
    },

    async appForm(organization, state) {
      await requireOpenTo(live, GITHUB);
      const dashboardUrl = settings.CHECKWEIGH_URL;
      return forge.appForm({ dashboardUrl, organization, state, hasWebhook: isPublicAddress(dashboardUrl) });
    },

    async finishApp(actor, code) {
      await requireOpenTo(live, GITHUB);
      const { id, privateKey, webhookSecret, client } = await forge.createApp(code);
      const saved = {
        apiUrl: settings.GITHUB_API_URL,
        credential: { GITHUB_APP_ID: id, GITHUB_APP_PRIVATE_KEY: privateKey },
        app: {
          GITHUB_WEBHOOK_SECRET: webhookSecret ?? undefined,
          GITHUB_CLIENT_ID: client.id,
          GITHUB_CLIENT_SECRET: client.secret,
        },
      };
      await saveGitHub(actor, saved, `Connected GitHub as the new App ${id}`);
    },

    async useToken(actor, token) {
      await requireOpenTo(live, GITHUB);
      const { login } = await forge.account({ kind: "token", token }).catch(asRefusal);
      const saved = { apiUrl: settings.GITHUB_API_URL, credential: { GITHUB_TOKEN: token }, app: {} };
      await saveGitHub(actor, saved, `Connected GitHub with a token of ${login}`);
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

    async connect(actor, name, isShadow) {
      const connection = { actor, credential: credential(), name, isShadow };
      if (await sealsUnasked()) await setSealing(actor, true);
      return connectRepo(engine, forge, connection).catch(asRefusal);
    },

    setShadow: (actor, repo, isShadow) => setShadow(engine, actor, repo, isShadow),
  };
}
