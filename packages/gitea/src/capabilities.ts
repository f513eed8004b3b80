import type { Capabilities } from "@checkweigh/domain";

export const CAPABILITIES: Capabilities = {
  name: "Gitea",
  editHistory: false,
  subIssues: true,
  threads: true,
  queue: false,
  rerun: false,
  drafts: true,
  discussions: false,
  projects: false,
  closeReasons: false,
  apiCommits: false,
  askingLiftsObjection: true,
  ciPaths: [".gitea", ".forgejo", ".github"],
  closing: {
    // A merge also acts on the words that reopen an issue, so an agent's text must not hold those either.
    keywords: "close closes closed fix fixes fixed resolve resolves resolved reopen reopens reopened".split(
      " ",
    ),
    references: ["#", "!", "/issues/", "/pulls/"],
  },
  writeLimits: [],
};
