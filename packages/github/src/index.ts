export { createGitHub, type GitHubOptions } from "./github";
export {
  BadSignature,
  MAX_WEBHOOK_BYTES,
  readWebhook,
  type Delivery,
  type RepoChanges,
} from "./webhook/read-webhook";
