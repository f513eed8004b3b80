import type { Settings } from "../settings/settings";
import type { Change, Forge } from "./forge";
import type { ForgeSetup, ForgeSignIn } from "./forge-setup";

/** All that a server needs of one make of forge. The list of adapters is in `packages/forges`. */
export interface ForgeAdapter {
  /** `settings` is changed in place when set-up saves, so read a value when it is needed. */
  connect(settings: Settings): ForgeConnection;
}

export interface ForgeConnection {
  forge: Forge;
  setup: ForgeSetup;
  signIn: ForgeSignIn;
  webhooks: WebhookReader;
}

export interface WebhookReader {
  /** The largest body that the forge sends. */
  maxBytes: number;
  /** The header that names the event. A request without it is not from the forge. */
  eventHeader: string;
  /** Throws `BadSignature`, or `Refused` for a body that is not a webhook's. Events of no interest give nothing. */
  read(headers: Headers, rawBody: Uint8Array): RepoChanges[];
}

export interface RepoChanges {
  repo: string;
  /** Set when the repository was renamed or transferred. */
  previousName?: string;
  changes: Change[];
}
