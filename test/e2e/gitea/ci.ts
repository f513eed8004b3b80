import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { GiteaUser } from "../../gitea/server";
import type { Json } from "../stack";

/** Why a commit with these files fails on this branch; nothing if it passes. */
export type Judge = (files: string[], branch: string) => string | false;

export const CHECK = "ci/test";

/** A killed Gitea loses webhooks, so the branches are also looked at this often. */
const LOOK_MS = 10_000;

export interface Ci {
  /** For a webhook on pushes. */
  url: string;
  close(): void;
}

/**
 * Posts a status on the head of every branch, as a CI service does. It tries a red `main` again at each look. Resolves
 * once `main` has its first status.
 */
export async function startCi({ api }: GiteaUser, repo: string, judge?: Judge): Promise<Ci> {
  const judged = new Set<string>();
  async function filesOf(sha: string): Promise<string[]> {
    return (await api("GET", `/repos/${repo}/git/trees/${sha}`)).tree.map(({ path }: Json) => path);
  }
  async function look(): Promise<void> {
    for (const { ref, object } of await api("GET", `/repos/${repo}/git/refs/heads`)) {
      const branch = ref.slice("refs/heads/".length);
      if (judged.has(object.sha)) continue;
      const failure = judge?.(await filesOf(object.sha), branch);
      const status = { context: CHECK, state: failure ? "failure" : "success", description: failure || "" };
      await api("POST", `/repos/${repo}/statuses/${object.sha}`, status);
      if (!failure || branch !== "main") judged.add(object.sha);
    }
  }

  let looking = look();
  await looking;
  const lookAgain = () => void (looking = looking.then(look).catch(() => undefined));
  const server = createServer((_, response) => response.end(lookAgain));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const timer = setInterval(lookAgain, LOOK_MS);
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      clearInterval(timer);
      server.close().closeAllConnections();
    },
  };
}
