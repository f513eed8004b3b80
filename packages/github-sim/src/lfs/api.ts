import { createHash } from "node:crypto";
import { z } from "zod";
import type { Caller } from "../accounts/authenticate";
import { hasRole } from "../accounts/users";
import { textReply, type Incoming, type Operation, type Reply } from "../http/exchange";
import { jsonBody } from "../http/server";
import { findRepo, fullName } from "../repos/lookup";
import type { Hub } from "../state/hub";
import type { Repo } from "../state/records";
import { found, Refusal } from "../state/refusal";
import type { Scope } from "../state/scope";
import type { LfsObjects } from "./objects";

const LFS_PATH = /^\/([^/]+\/[^/]+?)(?:\.git)?\/info\/lfs\/(.*)$/;

const Pointer = z.object({ oid: z.string().regex(/^[0-9a-f]{64}$/), size: z.int().min(0) });
const Batch = z.object({ operation: z.enum(["download", "upload"]), objects: z.array(Pointer).max(100) });

export function isLfsRequest(path: string): boolean {
  return LFS_PATH.test(path);
}

/** The batch API with the basic transfer. Locks are not served. */
export function lfsOperation(hub: Hub, incoming: Incoming, { login, token }: Caller): Operation {
  const { method, url, raw } = incoming;
  const [, name = "", endpoint = ""] = LFS_PATH.exec(url.pathname) ?? [];
  const repo = found(findRepo(hub, name), "Repository not found.");
  // A fork shares its parent's objects, as on GitHub.
  const repoId = repo.forkOf ?? repo.id;
  const objects = hub.git(repoId).lfs;
  const operation = (route: string, perform: Operation["perform"], body = {}): Operation => ({
    request: { method, path: url.pathname, query: {}, login, route, body, isWrite: method === "PUT" },
    quota: null,
    perform,
  });

  const call = `${method} ${endpoint.replace(/^objects\/[0-9a-f]{64}$/, "objects/{oid}")}`;
  const oid = endpoint.slice("objects/".length);
  switch (call) {
    case "POST objects/batch": {
      const batch = parse(Batch, incoming);
      return operation("lfs batch", (scope) => answerBatch(scope, repo, objects, batch, token), batch);
    }
    case "GET objects/{oid}":
      return operation("lfs download", () => textReply(objects.read(oid), "application/octet-stream"));
    case "PUT objects/{oid}":
      return operation("lfs upload", (scope) => {
        requireWriter(scope, repo);
        if (createHash("sha256").update(raw).digest("hex") !== oid)
          throw new Refusal(422, "The content does not match the object's id.");
        scope.afterCommit({ kind: "lfsObject", repoId, oid, content: raw });
        return { status: 200 };
      });
    case "POST verify": {
      const pointer = parse(Pointer, incoming);
      return operation("lfs verify", () => ({ status: objects.has(pointer.oid) ? 200 : 404 }), pointer);
    }
    default:
      throw new Refusal(404, "Not Found");
  }
}

function answerBatch(
  scope: Scope,
  repo: Repo,
  stored: LfsObjects,
  { operation, objects }: z.infer<typeof Batch>,
  token: string,
): Reply {
  if (operation === "upload") requireWriter(scope, repo);
  const action = (path: string) => ({
    href: `${scope.origin}/${fullName(repo)}.git/info/lfs/${path}`,
    header: { Authorization: `RemoteAuth ${token}` },
  });
  const answer = (oid: string): object => {
    const transfer = action(`objects/${oid}`);
    if (operation === "upload")
      return stored.has(oid) ? {} : { actions: { upload: transfer, verify: action("verify") } };
    return stored.has(oid)
      ? { actions: { download: transfer } }
      : { error: { code: 404, message: "Object does not exist on the server" } };
  };
  return {
    status: 200,
    headers: { "content-type": "application/vnd.git-lfs+json" },
    body: {
      transfer: "basic",
      objects: objects.map((pointer) => ({ ...pointer, authenticated: true, ...answer(pointer.oid) })),
    },
  };
}

function requireWriter(scope: Scope, repo: Repo): void {
  if (!hasRole(scope, repo, "write"))
    throw new Refusal(403, `Permission to ${fullName(repo)}.git denied to ${scope.actor}.`);
}

function parse<Body>(schema: z.ZodType<Body>, incoming: Incoming): Body {
  const { data, error } = schema.safeParse(jsonBody(incoming));
  if (error) throw new Refusal(422, z.prettifyError(error));
  return data;
}
