import { ExecaError } from "execa";
import type { Caller } from "../accounts/authenticate";
import { hasRole } from "../accounts/users";
import { ZERO_SHA } from "../git/objects";
import { git } from "../git/process";
import { advertisement, CAPABILITIES, parsePush, pushReport, type RefUpdate } from "../git/protocol";
import { branchSha, findRepo, fullName, listRefs, refSha } from "../repos/lookup";
import { checkPush } from "../repos/push-rules";
import { moveRef } from "../repos/refs";
import type { Hub } from "../state/hub";
import type { Repo } from "../state/records";
import { found, Refusal } from "../state/refusal";
import type { Scope } from "../state/scope";
import { textReply, type Incoming, type Operation, type Reply } from "./exchange";

const GIT_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?\/(info\/refs|git-upload-pack|git-receive-pack)$/;

export function isGitRequest(path: string): boolean {
  return GIT_PATH.test(path);
}

/** Smart HTTP, protocol 0. Listing refs stands for a fetch, and sending updates for a push; the other halves are answered directly. */
export async function gitOperation(
  hub: Hub,
  { method, url, raw }: Incoming,
  { login }: Caller,
): Promise<Operation | Reply> {
  const [, name = "", endpoint = ""] = GIT_PATH.exec(url.pathname) ?? [];
  const repo = found(findRepo(hub, name), "Repository not found.");
  const { dir } = hub.git(repo.id);
  const request = { method, path: url.pathname, query: {}, login };
  const result = (content: string | Buffer) => textReply(content, `application/x-${endpoint}-result`);
  if (endpoint === "git-upload-pack") return result(await uploadPack(dir, raw));
  if (endpoint === "info/refs") {
    const service = url.searchParams.get("service");
    if (service === "git-receive-pack") return hub.transact(login, (scope) => advertisePush(scope, repo));
    if (service !== "git-upload-pack") throw new Refusal(403, "Only git's smart HTTP protocol is served.");
    return {
      request: { ...request, route: "git fetch", git: "fetch", isWrite: false, body: {} },
      quota: null,
      perform: (scope) => advertiseFetch(scope, repo),
    };
  }
  const { updates, atomic, pack } = parsePush(raw);
  // Before a large push, git tries its credentials with an empty one.
  if (updates.length === 0) return result("");
  return {
    request: { ...request, route: "git push", git: "push", isWrite: true, body: { updates } },
    quota: null,
    prepare: async () => {
      if (pack.length > 0) await git(["--git-dir", dir, "unpack-objects", "-q"], pack);
    },
    perform: (scope) => result(receive(scope, found(scope.db.repos.get(repo.id)), updates, atomic)),
  };
}

/** A commit that is not here is refused in the reply's body, which the client prints. */
async function uploadPack(dir: string, request: Buffer): Promise<Buffer> {
  try {
    return await git(["upload-pack", "--stateless-rpc", dir], request);
  } catch (error) {
    const reply = error instanceof ExecaError && Buffer.from(error.stdout ?? "");
    if (reply && reply.includes("ERR ")) return reply;
    throw error;
  }
}

function advertise(
  service: keyof typeof CAPABILITIES,
  refs: { name: string; sha: string }[],
  extra = "",
): Reply {
  return textReply(
    advertisement(service, refs, CAPABILITIES[service] + extra),
    `application/x-${service}-advertisement`,
  );
}

function advertiseFetch(scope: Scope, repo: Repo): Reply {
  const head = branchSha(scope, repo.id, repo.defaultBranch);
  const refs = listRefs(scope, repo.id).flatMap(({ name, sha }) => {
    const peeled = name.startsWith("refs/tags/") ? scope.git(repo.id).peel(sha) : sha;
    return [{ name, sha }, ...(peeled === sha ? [] : [{ name: `${name}^{}`, sha: peeled }])];
  });
  return advertise(
    "git-upload-pack",
    head ? [{ name: "HEAD", sha: head }, ...refs] : refs,
    ` symref=HEAD:refs/heads/${repo.defaultBranch}`,
  );
}

function advertisePush(scope: Scope, repo: Repo): Reply {
  if (!hasRole(scope, repo, "write"))
    return { ...textReply(`Permission to ${fullName(repo)}.git denied to ${scope.actor}.\n`), status: 403 };
  return advertise(
    "git-receive-pack",
    listRefs(scope, repo.id).filter(({ name }) => !name.startsWith("refs/pull/")),
  );
}

function receive(scope: Scope, repo: Repo, updates: RefUpdate[], atomic: boolean): string {
  const refused = atomic && updates.some((update) => problemWith(scope, repo, update));
  return pushReport(
    updates.map((update) => {
      const problem = problemWith(scope, repo, update) ?? (refused ? "atomic push failure" : undefined);
      if (!problem) moveRef(scope, repo, update.ref, update.after === ZERO_SHA ? null : update.after);
      return { ref: update.ref, problem };
    }),
  );
}

function problemWith(scope: Scope, repo: Repo, { ref, before, after }: RefUpdate): string | undefined {
  const current = refSha(scope, repo.id, ref) ?? ZERO_SHA;
  if (current !== before) return `cannot lock ref '${ref}': is at ${current} but expected ${before}`;
  try {
    checkPush(scope, repo, ref, after === ZERO_SHA ? null : after, { force: true });
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error.reason;
    throw error;
  }
}
