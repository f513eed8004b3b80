export { createGitHub, type GitHubOptions } from "./github";
export type { RepoChanges } from "./webhook/changes";
export { BadSignature, MAX_WEBHOOK_BYTES, readWebhook, type Delivery } from "./webhook/read-webhook";
export { followCredential } from "./follow-credential";
export { createGitHubSetup } from "./setup/setup";
export { createGitHubSignIn } from "./setup/sign-in";
export { webUrlOf } from "./setup/web-url";
