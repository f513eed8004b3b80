import { createHash } from "node:crypto";
import { authenticate, type Caller } from "../accounts/authenticate";
import { serveUpload } from "../attachments/uploads";
import { BrowserFlows } from "../browser/flows";
import { graphqlOperation } from "../graphql/operation";
import { isLfsRequest, lfsOperation } from "../lfs/api";
import { restOperation, type RestServices } from "../rest/operation";
import type { Hub, TransactOptions } from "../state/hub";
import { Refusal } from "../state/refusal";
import { Calls } from "./calls";
import { refusalReply, type Exchange, type Incoming, type Operation, type Reply } from "./exchange";
import { Faults, type Failure } from "./faults";
import { gitOperation, isGitRequest } from "./git-transport";
import { page } from "./pages";

/** What every call passes through: authentication, faults, rate limits, ETags and counting. */
export class Gateway {
  readonly calls = new Calls();
  readonly faults: Faults;
  readonly listeners = new Set<(exchange: Exchange) => void>();
  private readonly flows: BrowserFlows;
  private closed = false;

  constructor(
    private readonly hub: Hub,
    private readonly services: RestServices,
  ) {
    this.faults = new Faults(hub.db);
    this.flows = new BrowserFlows(hub);
  }

  /** Null means that the reply is lost. */
  async answer(incoming: Incoming): Promise<Reply | null> {
    const { pathname } = incoming.url;
    const flow = this.flows.answer(incoming);
    if (flow) return flow;
    if (!pathname.startsWith("/api/") && !isGitRequest(pathname) && !isLfsRequest(pathname))
      return this.hub.transact("", (scope) => serveUpload(scope, incoming.url) ?? page(scope, pathname));
    const caller = authenticate(this.hub.db, incoming.headers.authorization);
    const operation = await this.understand(incoming, caller);
    if (!("perform" in operation)) return operation;
    const { request } = operation;
    const { effect, before, after, snapshot } = this.faults.take(request) ?? {};
    await before?.(request);
    const refusal = typeof effect === "object" ? failureReply(effect) : this.admit(operation);
    const reply =
      refusal ??
      conditional(incoming, caller, await this.perform(operation, { discard: effect === "drop", snapshot }));
    const headers = { ...this.account(operation, reply, !refusal && reply.status !== 304), ...reply.headers };
    await after?.(request);
    return effect === "loseReply" ? null : { ...reply, headers };
  }

  /** A call that a hook still holds must not write once another simulator may own the folder. */
  close(): void {
    this.closed = true;
  }

  private async understand(incoming: Incoming, caller: Caller): Promise<Operation | Reply> {
    const { pathname } = incoming.url;
    if (pathname.startsWith("/api/v3/")) return restOperation(incoming, caller, this.services);
    if (caller.isJwt) throw new Refusal(401, "Bad credentials");
    if (pathname === "/api/graphql" && incoming.method === "POST")
      return graphqlOperation(incoming, caller, this.services.limiter);
    if (isLfsRequest(pathname)) return lfsOperation(this.hub, incoming, caller);
    if (isGitRequest(pathname)) return gitOperation(this.hub, incoming, caller);
    throw new Refusal(404, "Not Found");
  }

  private admit({ request, quota }: Operation): Reply | undefined {
    return quota ? this.services.limiter.admit(request.login, quota, request.isWrite) : undefined;
  }

  private async perform(operation: Operation, options: TransactOptions): Promise<Reply> {
    try {
      await operation.prepare?.();
      if (this.closed) throw new Refusal(503, "The simulator has stopped.");
      return this.hub.transact(operation.request.login, operation.perform, options);
    } catch (error) {
      if (error instanceof Refusal) return refusalReply(error);
      throw error;
    }
  }

  private account(
    { request, quota }: Operation,
    { status, body }: Reply,
    isCharged: boolean,
  ): Record<string, string> {
    this.calls.record(request, isCharged && quota !== null);
    for (const listener of this.listeners) {
      listener({
        ...request,
        status,
        reply: body === undefined || Buffer.isBuffer(body) ? undefined : JSON.parse(JSON.stringify(body)),
      });
    }
    if (!quota) return {};
    if (isCharged) this.services.limiter.charge(request.login, quota);
    return this.services.limiter.headers(request.login, quota);
  }
}

function failureReply({ status, message = "Injected failure", headers }: Failure): Reply {
  return refusalReply(new Refusal(status, message, undefined, headers));
}

/** An ETag is bound to the token, so a fresh installation token starts with a cold cache. */
function conditional({ method, url, headers }: Incoming, { token }: Caller, reply: Reply): Reply {
  if (method !== "GET" || reply.status !== 200 || !url.pathname.startsWith("/api/")) return reply;
  const content = Buffer.isBuffer(reply.body) ? reply.body : JSON.stringify(reply.body);
  // A repository keeps its ETag while its count of open issues changes.
  const tagged = /^\/api\/v3\/repos\/[^/]+\/[^/]+$/.test(url.pathname)
    ? content.toString().replace(/"open_issues(_count)?":\d+/g, "")
    : content;
  const hash = createHash("sha1").update(token).update(tagged).digest("hex");
  const etag = `W/"${hash}"`;
  return headers["if-none-match"]?.includes(hash)
    ? { status: 304, headers: { etag } }
    : { ...reply, headers: { ...reply.headers, etag } };
}
