import type { Credential, OAuthClient } from "../settings/settings";

export interface CreatedApp {
  id: string;
  privateKey: string;
  /** Null for an App with no webhook. */
  webhookSecret: string | null;
  client: OAuthClient;
}

export interface ForgeAccount {
  login: string;
  /** Where an App is installed on more repositories. Null for a token. */
  installUrl: string | null;
}

export interface ReachableRepo {
  name: string;
  /** Why Checkweigh cannot work there, if it cannot. */
  obstacle: string | null;
}

export interface NewLabel {
  name: string;
  color: string;
  description: string;
}

export interface AppRequest {
  dashboardUrl: string;
  /** Null for the person's own account. */
  organization: string | null;
  hasWebhook: boolean;
  state: string;
}

/** What connecting asks of a forge. Calls throw `Refused`, `AccessLost` or `Unavailable`. One with no Apps refuses to make one. */
export interface ForgeSetup {
  /** Where the forge's pages are. */
  webUrl: string;
  /** The form that the browser posts to the forge. */
  appForm(request: AppRequest): { action: string; manifest: string };
  createApp(code: string): Promise<CreatedApp>;
  account(credential: Credential): Promise<ForgeAccount>;
  /** At most 1,000. */
  repositories(credential: Credential): Promise<ReachableRepo[]>;
  /** Leaves a label that exists as it is. */
  ensureLabels(credential: Credential, repo: string, labels: NewLabel[]): Promise<void>;
}

/** The forge's OAuth web flow, with PKCE. */
export interface ForgeSignIn {
  authorizeUrl(client: OAuthClient, flow: { redirectUri: string; state: string; challenge: string }): string;
  /** The person's own token is used for this one question, and not kept. */
  whoSignedIn(
    client: OAuthClient,
    flow: { redirectUri: string; code: string; verifier: string },
  ): Promise<{ id: string; login: string }>;
}
