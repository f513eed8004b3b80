import type { Audit, ForgeSignIn, OAuthClient } from "@checkweigh/engine";

export interface AuthOptions {
  store: { prisma: object } & Pick<Audit, "audit">;
  /** The dashboard's URL. */
  url: string;
  secret: string;
  /** `client` is asked at each sign-in, since set-up may save one at any time. */
  github?: ForgeSignIn & { client(): Promise<OAuthClient | null> };
  /** While it is true, an admin who signs in lands on the set-up screen. */
  needsSetup?(): Promise<boolean>;
}
