import type { PersonActor } from "@checkweigh/engine";
import { bearerOf } from "./api-tokens";
import { guardAuth } from "./auth-handler";
import { createBetterAuth } from "./better-auth";
import type { AuthOptions } from "./options";
import type { AuthTables } from "./tables";
import { startPath } from "./forge-sign-in";
import { personOfLink } from "./login-links";
import { isForeignWrite } from "./origin";
import { personOf, type Person } from "./people";
import { SIGN_OUT_PATH } from "./sign-in";

type Incoming = Pick<Request, "method" | "headers">;

export interface Auth {
  /** By `Authorization: Bearer`, or else by cookie. Null if signed out, or for a cookie's write from elsewhere. */
  identify(request: Incoming): Promise<Person | null>;
  /** The same person, as events name them. */
  authenticate(request: Incoming): Promise<PersonActor | null>;
  /** Whom a login link's token would sign in. Asking does not spend it. */
  personOfLink(token: string): Promise<Person | null>;
  /** Serves /login and /api/auth. */
  handler(request: Request): Promise<Response>;
  /** Where sign-in with the forge starts; null if it is off. */
  signInUrl(): Promise<string | null>;
  tables(): Promise<AuthTables>;
}

export function actorOf({ name, role }: Person): PersonActor {
  return { kind: "person", name, role };
}

export function createAuth(options: AuthOptions): Auth {
  const { forge } = options;
  const { tables, sessionUser, handler } = createBetterAuth(options);

  async function identify(request: Incoming): Promise<Person | null> {
    const token = /^bearer\s+(\S+)\s*$/i.exec(request.headers.get("authorization") ?? "")?.[1];
    if (token) return bearerOf(await tables(), token);
    if (isForeignWrite(request, options.url)) return null;
    const user = await sessionUser(request.headers);
    return user && personOf(user);
  }

  async function auditingSignOuts(request: Request): Promise<Response> {
    const leaver =
      new URL(request.url).pathname === SIGN_OUT_PATH ? await sessionUser(request.headers) : null;
    const response = await handler(request);
    if (leaver && response.ok)
      await options.store.audit({ actor: leaver.name, kind: "signIn", text: "Signed out" });
    return response;
  }

  return {
    tables,
    personOfLink: async (token) => personOfLink(await tables(), token),
    identify,
    async authenticate(request) {
      const person = await identify(request);
      return person && actorOf(person);
    },
    handler: guardAuth(auditingSignOuts, options.url),
    signInUrl: async () =>
      forge && (await forge.client()) ? new URL(startPath(forge.kind()), options.url).href : null,
  };
}
