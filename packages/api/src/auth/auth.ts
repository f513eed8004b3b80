import type { PersonActor } from "@checkweigh/engine";
import { bearerOf } from "./api-tokens";
import { createBetterAuth, type AuthOptions, type AuthTables } from "./better-auth";
import { LOGIN_PATH } from "./login-links";
import { isForeignWrite } from "./origin";
import { personOf, type Person } from "./people";

type Incoming = Pick<Request, "method" | "headers">;

export interface Auth {
  /** By `Authorization: Bearer`, or else by cookie. Null if signed out, or for a cookie's write from elsewhere. */
  identify(request: Incoming): Promise<Person | null>;
  /** The same person, as events name them. */
  authenticate(request: Incoming): Promise<PersonActor | null>;
  /** Serves /api/auth. */
  handler(request: Request): Promise<Response>;
  tables(): Promise<AuthTables>;
}

/** All else that better-auth could serve, such as sign-up or a change of name, stays shut. */
const ROUTES = new Set([`GET ${LOGIN_PATH}`, "POST /api/auth/sign-out"]);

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
    async handler(request) {
      if (!ROUTES.has(`${request.method} ${new URL(request.url).pathname}`)) {
        return Response.json(
          { message: "Sign in with a link from `checkweigh login-link`." },
          { status: 404 },
        );
      }
      if (isForeignWrite(request, options.url)) {
        return Response.json({ message: "This request did not come from the dashboard." }, { status: 403 });
      }
      // Neither route reads a body, so none is taken in.
      return handler(new Request(request.url, { method: request.method, headers: cookieOf(request) }));
    },
  };
}

function cookieOf({ headers }: Request): Record<string, string> {
  return { cookie: headers.get("cookie") ?? "" };
}
