import { createHash, randomBytes } from "node:crypto";

export function randomSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** These secrets are random and long, so a slow hash would add nothing. */
export function hashSecret(secret: string): string {
  return createHash("sha256").update(secret).digest("hex");
}
