import { MINUTE } from "@checkweigh/domain";
import { AccessLost, type Credential } from "@checkweigh/engine";
import { App } from "@octokit/app";
import { z } from "zod";
import { answeredAt, complaintOf, jsonOf, type Reply } from "./reply";
import type { Bearer, Call, Transport } from "./transport";

/** A token must outlast the clone or push that it is handed to. */
const RENEW_BEFORE = 10 * MINUTE;

export interface Auth {
  bearer(): Promise<Bearer>;
  /** Drops a token that GitHub turned down. False if there is no other to be had. */
  discard(stale: Bearer): boolean;
  /** What a person should check once access is lost. */
  advice: string;
  /** It is a person's token, not an App's. */
  isPerson: boolean;
}

/** Gives each repository its `Auth`. */
export function createAuth(credential: Credential, transport: Transport): (repo: string) => Auth {
  if (credential.kind === "app") {
    const app = new App({ appId: credential.id, privateKey: credential.privateKey });
    return (repo) => new InstallationAuth(app, transport, repo);
  }
  const bearer = { token: credential.token.trim(), account: "token" };
  return () => ({
    bearer: () => Promise.resolve(bearer),
    discard: () => false,
    isPerson: true,
    advice: "Check the repository's name, and that GITHUB_TOKEN is valid and covers it.",
  });
}

class InstallationAuth implements Auth {
  readonly advice = "Check the repository's name, and that the App is installed on it.";
  readonly isPerson = false;
  private held: (Bearer & { renewAt: number }) | null = null;
  private minting: Promise<Bearer> | null = null;

  constructor(
    private readonly app: App,
    private readonly transport: Transport,
    private readonly repo: string,
  ) {}

  async bearer(): Promise<Bearer> {
    if (this.held && this.held.renewAt > Date.now()) return this.held;
    this.minting ??= this.mint().finally(() => (this.minting = null));
    return this.minting;
  }

  discard(stale: Bearer): boolean {
    if (this.held === stale) this.held = null;
    return true;
  }

  /** The installation is looked up each time, since installing the App again gives it a new id. */
  private async mint(): Promise<Bearer> {
    const { restUrl } = this.transport;
    const { id } = jsonOf(
      await this.asApp("GET", `${restUrl}/repos/${this.repo}/installation`),
      z.object({ id: z.number() }),
    );
    const reply = await this.asApp("POST", `${restUrl}/app/installations/${id}/access_tokens`);
    const { token, expires_at } = jsonOf(reply, z.object({ token: z.string(), expires_at: z.string() }));
    const life = Date.parse(expires_at) - answeredAt(reply);
    const renewAt = Date.now() + Math.max(life - RENEW_BEFORE, life / 2);
    this.held = { token, account: `installation ${id}`, renewAt };
    return this.held;
  }

  private async asApp(method: Call["method"], url: string): Promise<Reply> {
    const bearer = { token: await this.jwt(), account: "app" };
    let reply = await this.transport.send({ method, url, isRead: true }, bearer);
    const renamed = this.transport.movedTo(reply, url);
    if (renamed) reply = await this.transport.send({ method, url: renamed, isRead: true }, bearer);
    if (reply.status < 300) return reply;
    const advice =
      reply.status === 401
        ? "Check GITHUB_APP_ID, GITHUB_APP_PRIVATE_KEY and this machine's clock."
        : this.advice;
    throw new AccessLost(`The App cannot reach ${this.repo}: ${complaintOf(reply)}. ${advice}`);
  }

  private async jwt(): Promise<string> {
    try {
      return ((await this.app.octokit.auth({ type: "app" })) as { token: string }).token;
    } catch {
      throw new AccessLost(
        "GITHUB_APP_PRIVATE_KEY is not an RSA private key. Set it to the whole text of the App's .pem file.",
      );
    }
  }
}
