import type { Audit, ForgeKind, ForgeSignIn, OAuthClient } from "@checkweigh/engine";

export interface AuthOptions {
  store: { prisma: object } & Pick<Audit, "audit">;
  /** The dashboard's URL. */
  url: string;
  secret: string;
  /** `client`, and then `kind`, are asked at each sign-in, since set-up may save them at any time. */
  forge?: { signIn: ForgeSignIn; kind(): ForgeKind; client(): Promise<OAuthClient | null> };
  /** While it is true, an admin who signs in lands on the set-up screen. */
  needsSetup?(): Promise<boolean>;
}
