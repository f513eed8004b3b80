import { Refused, Unavailable } from "../ports/failures";
import type { OAuthClient } from "../ports/forge-setup";
import type { Maintenance } from "../ports/queries";
import type { Store } from "../ports/store";
import { readSettings, type Credential, type Settings, type Variables } from "./settings";

export type SettingsStore = Pick<Store, "secrets"> & Pick<Maintenance, "setSecret">;

/** What the set-up screen saves, as the variables that would say the same. */
export interface Saved {
  /** Used only with the GitHub that it came from, so that no credential is sent to another. */
  github?: { apiUrl: string; credential: Variables; app: Variables };
  runner?: string;
}

/** It is kept among the encrypted secrets, under a name that no repository can have. */
const OWNER = "server";
const NAME = "SETUP";

/** The environment's settings over the saved ones, which may change while the process runs. */
export class LiveSettings {
  /** Changed in place, so whoever holds it sees each refresh. */
  readonly current: Settings;
  /** What the environment decides, and the set-up screen therefore cannot. */
  readonly isGiven: { credential: boolean; runner: boolean };
  /** The saved settings were encrypted under another CHECKWEIGH_SECRET. */
  isLocked = false;
  #text = "{}";
  #reads = { started: 0, applied: 0 };
  readonly #env: Variables;

  constructor(
    env: Variables,
    private readonly store: SettingsStore,
    /** Stands in place of GitHub's, on another forge. */
    private readonly credential?: Credential,
  ) {
    this.#env = Object.fromEntries(Object.entries(env).filter(([, value]) => value));
    this.current = this.#settingsFrom(env);
    this.isGiven = { credential: this.current.credential !== null, runner: Boolean(env.CHECKWEIGH_RUNNER) };
  }

  /** The environment leaves nothing that work depends on to the set-up screen. */
  get isFixed(): boolean {
    return this.isGiven.credential && this.isGiven.runner;
  }

  async oauthClient(): Promise<OAuthClient | null> {
    const { GITHUB_CLIENT_ID: id, GITHUB_CLIENT_SECRET: secret } = await this.refresh();
    return id && secret ? { id, secret } : null;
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
    await this.store.setSecret(
      OWNER,
      NAME,
      JSON.stringify({ ...(JSON.parse(this.#text) as Saved), ...change }),
    );
    await this.#read();
  }

  async #read(): Promise<void> {
    const turn = ++this.#reads.started;
    const secrets = await this.store.secrets(OWNER).catch((error: unknown) => {
      if (error instanceof Refused) return null;
      throw error;
    });
    if (turn < this.#reads.applied) return;
    this.#reads.applied = turn;
    this.isLocked = secrets === null;
    const text = secrets?.[NAME] ?? "{}";
    if (text === this.#text) return;
    this.#text = text;
    const unset = {
      GITHUB_WEBHOOK_SECRET: undefined,
      GITHUB_CLIENT_ID: undefined,
      GITHUB_CLIENT_SECRET: undefined,
    };
    const saved = this.#variablesOf(JSON.parse(text) as Saved);
    Object.assign(this.current, unset, this.#settingsFrom({ ...saved, ...this.#env }));
  }

  #settingsFrom(variables: Variables): Settings {
    const settings = readSettings(variables);
    return { ...settings, credential: this.credential ?? settings.credential };
  }

  #variablesOf({ github, runner }: Saved): Variables {
    const isSameGitHub = github?.apiUrl === this.current.GITHUB_API_URL;
    return {
      ...(isSameGitHub && github.app),
      ...(isSameGitHub && !this.isGiven.credential && github.credential),
      ...(runner && Object.hasOwn(this.current.runners, runner) && { CHECKWEIGH_RUNNER: runner }),
    };
  }
}
