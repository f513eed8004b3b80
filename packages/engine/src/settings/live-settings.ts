import { REGISTRIES } from "@checkweigh/domain";
import { Refused, Unavailable } from "../ports/failures";
import type { ForgeMemory, ServedForge } from "../ports/forge-memory";
import type { Maintenance } from "../ports/queries";
import type { Store } from "../ports/store";
import {
  describeForge,
  forgeNamedBy,
  GITHUB,
  isSameForge,
  variablesFor,
  type ForgeAddress,
} from "./forge-choice";
import { readSettings, type OAuthClient, type Settings, type Variables } from "./settings";

export type SettingsStore = Pick<Store, "secrets"> & Pick<Maintenance, "setSecret"> & ForgeMemory;

/** What the set-up screen saves, as the variables that would say the same. */
export interface Saved {
  /** Used only with the GitHub that it came from, so that no credential is sent to another. */
  github?: { apiUrl: string; credential: Variables; app: Variables };
  /** Likewise. */
  gitea?: { url: string; variables: Variables };
  writers?: string[];
  runner?: string;
  isSealed?: boolean;
}

/** It is kept among the encrypted secrets, under a name that no repository can have. */
const OWNER = "server";
const NAME = "SETUP";

/** The environment's settings over the saved ones, which may change while the process runs. */
export class LiveSettings {
  /** Changed in place, so whoever holds it sees each refresh. */
  readonly current: Settings;
  /** What the environment decides, and the set-up screen therefore cannot. */
  readonly isGiven: Record<"credential" | "webhook" | "signIn" | "writers" | "runner" | "sealing", boolean>;
  /** The saved settings were encrypted under another CHECKWEIGH_SECRET. */
  isLocked = false;
  #text = "{}";
  #served: ServedForge | null = null;
  #reads = { started: 0, applied: 0 };
  readonly #env: Variables;

  constructor(
    env: Variables,
    private readonly store: SettingsStore,
  ) {
    this.#env = Object.fromEntries(Object.entries(env).filter(([, value]) => value));
    this.current = readSettings(env);
    this.isGiven = givenBy(this.#env);
  }

  get saved(): Saved {
    return JSON.parse(this.#text) as Saved;
  }

  /** The one that the database remembers, as last read. */
  get servedForge(): ServedForge | null {
    return this.#served;
  }

  /** Null while the set-up screen may still choose. */
  get chosenForge(): ForgeAddress | null {
    return this.#served ?? forgeNamedBy(this.#env) ?? (this.isGiven.credential ? GITHUB : null);
  }

  /** The environment leaves the set-up screen nothing but sealing, which is read afresh before each program starts. */
  get isFixed(): boolean {
    return this.#served?.kind === "github" && this.isGiven.credential && this.isGiven.runner;
  }

  async oauthClient(): Promise<OAuthClient | null> {
    return (await this.refresh()).oauthClient;
  }

  /** While the database is away, the last settings stand. */
  async refresh(): Promise<Settings> {
    await this.#read().catch((error: unknown) => {
      if (!(error instanceof Unavailable)) throw error;
    });
    return this.current;
  }

  async save(change: Saved): Promise<void> {
    await this.#read();
    await this.store.setSecret(OWNER, NAME, JSON.stringify({ ...this.saved, ...change }));
    await this.#read();
  }

  /** Throws `Refused` if the variables name another forge than the database's. It writes nothing. */
  async checkForge(): Promise<Settings> {
    await this.#read();
    const named = forgeNamedBy(this.#env);
    if (!named || !this.#served || isSameForge(named, this.#served)) return this.current;
    const naming = named.kind === "gitea" ? "--gitea-url and GITEA_URL" : "--github-url and GITHUB_API_URL";
    throw new Refused(
      `This Checkweigh's data belongs to ${describeForge(this.#served)}, so it cannot serve ${describeForge(named)}. Leave out ${naming}, or use another data folder and database.`,
    );
  }

  /** As `checkForge`. A database with no forge is then bound to that of the variables, if they hold a credential. */
  async claimForge(): Promise<void> {
    const { credential } = await this.checkForge();
    if (this.#served || !credential) return;
    await this.store.rememberForge({ ...(this.chosenForge ?? GITHUB), isFromBrowser: false });
    await this.checkForge();
  }

  /** For the set-up screen. Throws `Refused` if another is chosen already. */
  async chooseForge(forge: ForgeAddress): Promise<void> {
    await this.refuseOtherThan(forge);
    await this.store.rememberForge({ ...forge, isFromBrowser: !forgeNamedBy(this.#env) });
    await this.refuseOtherThan(forge);
  }

  async refuseOtherThan(forge: ForgeAddress): Promise<void> {
    await this.#read();
    const chosen = this.chosenForge;
    if (chosen && !isSameForge(chosen, forge))
      throw new Refused(
        `This server serves ${describeForge(chosen)}. Another forge needs a server of its own.`,
      );
  }

  async #read(): Promise<void> {
    const turn = ++this.#reads.started;
    const secrets = await this.store.secrets(OWNER).catch((error: unknown) => {
      if (error instanceof Refused) return null;
      throw error;
    });
    // Read second, since a forge is remembered before its credential is saved.
    const served = this.#served ?? (await this.store.servedForge());
    if (turn < this.#reads.applied) return;
    this.#reads.applied = turn;
    this.isLocked = secrets === null;
    const text = secrets?.[NAME] ?? "{}";
    if (text === this.#text && served === this.#served) return;
    this.#text = text;
    this.#served ??= served;
    this.#apply(variablesFor(this.#served, this.#env));
  }

  #apply(given: Variables): void {
    Object.assign(this.isGiven, givenBy(given));
    const settings = readSettings({ ...this.#savedVariables(readSettings(given)), ...given });
    const unset = Object.fromEntries(Object.keys(this.current).map((name) => [name, undefined]));
    Object.assign(this.current, unset, settings);
  }

  #savedVariables({ GITHUB_API_URL, GITEA_URL, runners }: Settings): Variables {
    const { github, gitea, writers, runner, isSealed } = this.saved;
    const isSameGitHub = github?.apiUrl === GITHUB_API_URL;
    return {
      ...(isSameGitHub && github.app),
      ...(isSameGitHub && !this.isGiven.credential && github.credential),
      ...(gitea && gitea.url === GITEA_URL && gitea.variables),
      CHECKWEIGH_WRITERS: writers?.join(","),
      ...(runner && Object.hasOwn(runners, runner) && { CHECKWEIGH_RUNNER: runner }),
      ...(isSealed &&
        !this.isGiven.sealing && {
          CHECKWEIGH_SEALED: "true",
          CHECKWEIGH_DEFAULT_HOSTS: REGISTRIES.join(","),
        }),
    };
  }
}

function givenBy(env: Variables): LiveSettings["isGiven"] {
  const { forge, credential, oauthClient } = readSettings(env);
  return {
    credential: credential !== null,
    webhook: Boolean(forge === "gitea" ? env.GITEA_WEBHOOK_SECRET : env.GITHUB_WEBHOOK_SECRET),
    signIn: oauthClient !== null,
    writers: Boolean(env.CHECKWEIGH_WRITERS),
    runner: Boolean(env.CHECKWEIGH_RUNNER),
    sealing: Boolean(env.CHECKWEIGH_SEALED),
  };
}
