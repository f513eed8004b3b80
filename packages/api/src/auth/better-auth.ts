import { betterAuth } from "better-auth/minimal";
import { prismaAdapter } from "better-auth/adapters/prisma";
import type { BetterAuthOptions } from "better-auth";
import { apiTokenTable } from "./api-tokens";
import { forgeSignInPlugin } from "./forge-sign-in";
import { loginLinkPlugin } from "./login-links";
import type { AuthOptions } from "./options";
import type { AuthTables } from "./tables";

export interface BetterAuth {
  tables(): Promise<AuthTables>;
  sessionUser(headers: Headers): Promise<{ id: string; name: string; role?: string | null } | null>;
  handler(request: Request): Promise<Response>;
}

const SESSION_SECONDS = 30 * 24 * 60 * 60;

export function createBetterAuth(options: AuthOptions): BetterAuth {
  const { store, url, secret } = options;
  const { origin, port } = new URL(url);
  const auth = betterAuth<BetterAuthOptions>({
    baseURL: origin,
    secret,
    database: prismaAdapter(store.prisma, { provider: "postgresql" }),
    telemetry: { enabled: false },
    // The CLI's standard output may hold only JSON.
    logger: { level: "error", log: (_level, message) => console.error(message) },
    // `guardAuth` counts only the attempts that fail.
    rateLimit: { enabled: false },
    session: { expiresIn: SESSION_SECONDS, disableSessionRefresh: true },
    user: { additionalFields: { role: { type: "string", input: false, defaultValue: "viewer" } } },
    advanced: {
      // Browsers share cookies among the ports of one host.
      cookiePrefix: port ? `checkweigh-${port}` : "checkweigh",
      // `guardAuth` checks the origin, by the same rule as for every other write.
      disableCSRFCheck: true,
    },
    plugins: [
      loginLinkPlugin(options),
      forgeSignInPlugin(options, "github"),
      forgeSignInPlugin(options, "gitea"),
      apiTokenTable,
    ],
  });
  return {
    tables: () => auth.$context,
    sessionUser: async (headers) => (await auth.api.getSession({ headers }))?.user ?? null,
    handler: auth.handler,
  };
}
