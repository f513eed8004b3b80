import type { PersonActor } from "@checkweigh/engine";
import { bearerOf } from "./api-tokens";
import { guardAuth } from "./auth-handler";
import { createBetterAuth } from "./better-auth";
import type { AuthOptions } from "./options";
import type { AuthTables } from "./tables";
import { GITHUB_PATH } from "./github-sign-in";
import { isForeignWrite } from "./origin";
import { personOf, type Person } from "./people";

type Incoming = Pick<Request, "method" | "headers">;

export interface Auth {
  /** By `Authorization: Bearer`, or else by cookie. Null if signed out, or for a cookie's write from elsewhere. */
  identify(request: Incoming): Promise<Person | null>;
  /** The same person, as events name them. */
  authenticate(request: Incoming): Promise<PersonActor | null>;
  /** Serves /login and /api/auth. */
  handler(request: Request): Promise<Response>;
  /** Where GitHub sign-in starts; null if it is off. */
  gitHubUrl(): Promise<string | null>;
  tables(): Promise<AuthTables>;
}

export function actorOf({ name, role }: Person): PersonActor {
  return { kind: "person", name, role };
}

export function createAuth(options: AuthOptions): Auth {
  const { tables, sessionUser, handler } = createBetterAuth(options);

  async function identify(request: Incoming): Promise<Person | null> {
    const token = /^bearer\s+(\S+)\s*$/i.exec(request.headers.get("authorization") ?? "")?.[1];
    if (token) return bearerOf(await tables(), token);
    if (isForeignWrite(request, options.url)) return null;
    const user = await sessionUser(request.headers);
    return user && personOf(user);
  }

  return {
    tables,
    identify,
    async authenticate(request) {
      const person = await identify(request);
      return person && actorOf(person);
    },
    handler: guardAuth(handler, options.url),
    gitHubUrl: async () => ((await options.github?.client()) ? new URL(GITHUB_PATH, options.url).href : null),
  };
}
