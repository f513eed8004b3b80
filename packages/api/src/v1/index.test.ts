import { hasRole, ROLES, VERBS } from "@checkweigh/domain";
import { Refused, Unavailable } from "@checkweigh/engine";
import { expect, it, onTestFinished, vi } from "vitest";
import {
  HOSTILE,
  issue,
  openStore,
  plan,
  projections,
  started,
  write,
  writeSample,
} from "../../../store/test/sample-log";
import { createV1 } from "./index";
import { ROUTES } from "./routes/table";

/** A token is the name of its role. */
async function authenticate({ headers }) {
  const role = headers.get("cookie") ?? headers.get("authorization")?.replace("Bearer ", "");
  return ROLES.includes(role) ? { kind: "person", name: "maintainer", role } : null;
}

function serve(options) {
  const v1 = createV1({ authenticate, ...options });
  return (method, path, { role = "admin", body, headers = { authorization: `Bearer ${role}` } } = {}) => {
    const sent = body?.constructor === Object ? JSON.stringify(body) : body;
    return v1(new Request(`http://127.0.0.1/api/v1${path}`, { method, headers, body: sent, duplex: "half" }));
  };
}

async function sample(operations) {
  const { store } = await openStore();
  await writeSample(store);
  return { store, call: serve({ store, operations }) };
}

const outcome = async (reply) => [(await reply).status, (await (await reply).json()).error?.code];
const json = async (reply) => (await reply).json();

it.each(ROUTES)(
  "$method $path refuses the signed-out and every role below $role",
  async ({ method, path, role }) => {
    const touched = vi.fn(() => {
      throw new Unavailable("reached");
    });
    const port = new Proxy({}, { get: touched });
    const call = serve({ store: port, operations: port, setup: port });
    const filled = path.replace(/\{\w+\}/g, "1");

    expect(await outcome(call(method, filled, { headers: {} }))).toEqual([401, "signedOut"]);
    for (const low of ROLES.filter((one) => !hasRole(one, role))) {
      expect(await outcome(call(method, filled, { role: low }))).toEqual([403, "forbidden"]);
    }
    expect(touched).not.toHaveBeenCalled();
    expect([401, 403]).not.toContain((await call(method, filled, { role })).status);
    if (method !== "GET") expect(role).not.toBe("viewer");
  },
);

it("describes every route in OpenAPI", async () => {
  const { paths } = await json(serve({})("GET", "/openapi.json", { role: "viewer" }));
  for (const { method, path, role } of ROUTES) {
    const operation = paths[path][method.toLowerCase()];
    const inPath = operation.parameters
      .filter((one) => one.in === "path" && one.required)
      .map(({ name }) => `{${name}}`);
    expect([operation["x-role"], inPath]).toEqual([role, path.match(/\{\w+\}/g) ?? []]);
  }
});

it("names the cause of a bad request", async () => {
  const call = serve({});
  const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(65_536)) });

  expect(await outcome(call("GET", "/nothing"))).toEqual([404, "notFound"]);
  expect(await outcome(call("PUT", "/status"))).toEqual([405, "wrongMethod"]);
  expect(await outcome(call("POST", "/proposals", { body: endless }))).toEqual([413, "tooLarge"]);
  expect(await outcome(call("POST", "/proposals", { body: "{" }))).toEqual([400, "badRequest"]);
  expect(await outcome(call("POST", "/inbox/%E0/answer"))).toEqual([400, "badRequest"]);
  expect((await json(call("GET", "/events?limit=1e9&cursor=3"))).error.message).toMatch(
    /query.limit.*"cursor"/,
  );
  expect(await outcome(call("POST", "/rebuild", { headers: { cookie: "admin" } }))).toEqual([
    403,
    "forbidden",
  ]);
});

it("lists a path's methods when it is sent another, HEAD included", async () => {
  for (const method of ["PATCH", "HEAD"]) {
    const { status, headers } = await serve({})(method, "/items/acme/shop/1");
    expect([status, headers.get("allow")]).toEqual([405, "GET, DELETE"]);
  }
});

it("asks for a token before it says whether a route exists", async () => {
  for (const path of ["/nothing", "/inbox/a%0Ab/answer", "/items/a/%ff/1"])
    expect(await outcome(serve({})("GET", path, { headers: {} }))).toEqual([401, "signedOut"]);
});

it("refuses a malformed escape in any part of the path", async () => {
  for (const path of ["/items/a/%ff/1", "/steps/%ff/files", "/%"]) {
    const reply = await serve({})("GET", path);
    expect([reply.status, (await reply.json()).error.message]).toEqual([
      400,
      expect.stringContaining("% escape"),
    ]);
  }
});

it("decodes a path once, and ignores a trailing slash", async () => {
  const call = serve({ operations: { answer: async () => ({ ok: true, entry: null }) } });
  for (const id of ["a%2Fb", "100%", "a\nb", "é ?#"]) {
    const path = `/inbox/${encodeURIComponent(id)}/answer/`;
    expect(await json(call("POST", path, { body: { verb: "approve" } }))).toMatchObject({ id });
  }
});

it("takes JSON that curl labels as a form, and the last value of a repeated query key", async () => {
  const order = vi.fn(async () => null);
  const events = vi.fn(async () => []);
  const call = serve({ operations: { order }, store: { latestCursor: async () => 0, events } });
  const headers = { authorization: "Bearer admin", "content-type": "application/x-www-form-urlencoded" };

  await call("POST", "/agents", { headers, body: { count: 2 } });
  expect(order).toHaveBeenCalledWith(expect.anything(), { do: "addAgents", count: 2 });
  await call("GET", "/events?limit=1&limit=2");
  expect(events).toHaveBeenCalledWith(0, 2);
});

it("keeps an unexpected failure's text to the log", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  const reply = await serve({ store: { inbox: () => Promise.reject(new Error("password")) } })(
    "GET",
    "/inbox",
  );
  expect([reply.status, (await reply.text()).includes("password"), log.mock.calls.length]).toEqual([
    500,
    false,
    1,
  ]);
});

it("shows items, steps and the inbox with no internal field", async () => {
  const { call } = await sample();
  const status = await json(call("GET", "/status"));
  const { steps } = await json(call("GET", "/items/ACME/Shop/3/steps"));

  expect(status.agents.map(({ state, issue }) => [state, issue])).toEqual([
    ["working", 4],
    ["idle", null],
  ]);
  expect(status.items[1]).toEqual(await json(call("GET", "/items/acme/shop/3")));
  expect(status.items[1]).toMatchObject({ issue: 3, state: "held", waitingFor: "Waiting for hold." });
  expect(steps).toMatchObject([{ status: "diverged", diffs: [{ actual: [HOSTILE] }] }]);
  expect(JSON.stringify([status, steps, await json(call("GET", "/inbox"))])).not.toMatch(
    /"(watches|turn|fence|facts|hash|stream)"/,
  );
  expect((await json(call("GET", "/items?search=cart"))).items).toMatchObject([{ issue: 1 }]);
  for (const path of ["/items/acme/shop/9", "/items/acme/other/1"])
    expect(await outcome(call("GET", path))).toEqual([404, "notFound"]);
});

it("says that an operator has paused a repository", async () => {
  const { call, store } = await sample();
  await write(store, "repo:acme/shop", [{ type: "repo.suspended", by: "maintainer" }]);
  for (const path of ["/repos", "/status"])
    expect((await json(call("GET", path))).repos).toEqual([
      { name: "acme/shop", pausedBecause: "maintainer paused acme/shop." },
    ]);
});

it("passes every verb to the engine, and gives each refusal its status", async () => {
  const answer = vi.fn(async () => ({ ok: true, entry: null }));
  const { call, store } = await sample({ answer, order: answer });
  for (const verb of VERBS) {
    expect(
      (await call("POST", "/inbox/a%2Fb/answer", { role: "operator", body: { verb, text: "why" } })).status,
    ).toBe(200);
    expect(answer).toHaveBeenLastCalledWith(expect.objectContaining({ role: "operator" }), {
      id: "a/b",
      verb,
      text: "why",
    });
  }
  await write(store, "discussion:acme/shop:7", started());
  expect(await json(call("POST", "/items/acme/shop/7/answer", { body: { verb: "stop" } }))).toMatchObject({
    id: "discussion:acme/shop:7",
  });

  const expected = {
    unknown: [404, "notFound"],
    stale: [409, "stale"],
    forbidden: [403, "forbidden"],
    wrongState: [409, "refused"],
    invalid: [400, "badRequest"],
  };
  for (const [refused, result] of Object.entries(expected)) {
    answer.mockResolvedValue({ ok: false, refused, message: "No." });
    expect(await outcome(call("POST", "/agents/nosuch", { body: { order: "pause" } }))).toEqual(result);
    expect(await outcome(call("POST", "/inbox/a/answer", { body: { verb: "approve" } }))).toEqual(result);
  }
});

it("finds a finished train by its pull request, and deletes it", async () => {
  const { call, store } = await sample();
  await write(store, "train:acme/shop:1", [
    ...started(),
    { type: "train.opened", pull: 40 },
    { type: "item.finished", outcome: "merged", notice: null },
  ]);
  expect((await call("GET", "/items/acme/shop/40/steps")).status).toBe(200);
  expect(await json(call("DELETE", "/items/acme/shop/40"))).toEqual({ deleted: "train:acme/shop:1" });
});

it("dry-runs an issue that was never started, and reports a broken policy as bad input", async () => {
  const dryRun = vi.fn(async () => ({ decision: { kind: "plan", plan: plan() }, confidence: 0.9 }));
  const { call } = await sample({ dryRun, whatIf: () => Promise.reject(new Refused("Line 2: unknown key")) });

  const { plan: shown } = await json(call("GET", "/items/acme/shop/9/plan"));
  expect(dryRun).toHaveBeenCalledWith(issue(9));
  expect(shown).toMatchObject({
    confidence: 0.9,
    outcomes: plan().outcomes,
    commands: [{ description: expect.stringContaining("route:review") }],
  });
  expect(await outcome(call("POST", "/what-if", { body: { policy: "x" } }))).toEqual([400, "badRequest"]);
});

it("does not delete an issue that would then start again", async () => {
  const { call, store } = await sample({ wouldStartAgain: async () => true });
  const { error } = await json(call("DELETE", "/items/acme/shop/1"));
  expect(error).toMatchObject({
    code: "refused",
    message: expect.stringContaining("remove its ready label"),
  });
  expect(await store.item(issue(1))).not.toBeNull();
});

it("pages and streams events from a cursor", async () => {
  const { call, store } = await sample();
  const latest = await store.latestCursor();
  const page = await json(call("GET", "/events?limit=1"));
  const actor = { kind: "system", name: "loop" };
  const summary = expect.stringContaining("2 agents");
  expect(page).toEqual({
    cursor: 1,
    events: [
      {
        cursor: 1,
        stream: "fleet",
        version: 1,
        type: "fleet.resized",
        schema: 1,
        at: expect.any(String),
        actor,
        summary,
        data: { size: 2 },
      },
    ],
  });
  expect(await outcome(call("GET", `/events/stream?after=${latest + 1}`))).toEqual([400, "badRequest"]);

  const headers = { authorization: "Bearer viewer", "last-event-id": String(latest - 1) };
  const frames = (await call("GET", "/events/stream?after=0", { headers })).body
    .pipeThrough(new TextDecoderStream())
    .getReader();
  const nextId = async () => Number(/^id: (\d+)$/m.exec((await frames.read()).value)[1]);
  expect([await nextId(), await nextId()]).toEqual([latest - 1, latest]);
  await write(store, issue(4), [{ type: "item.idle" }]);
  expect(await nextId()).toBe(latest + 1);
  await frames.cancel();
});

it("ends the stream of a token that has been revoked", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const quiet = (_, signal) => ({
    [Symbol.asyncIterator]: () => ({
      next: () => new Promise((resolve) => signal.addEventListener("abort", () => resolve({ done: true }))),
    }),
  });
  const once = vi.fn(async () => null).mockImplementationOnce(authenticate);
  const reply = await serve({ store: { latestCursor: async () => 0, follow: quiet }, authenticate: once })(
    "GET",
    "/events/stream",
  );
  const text = reply.text();
  await vi.advanceTimersByTimeAsync(20_000);
  expect(await text).toMatch(/: alive\n\n$/);
});

it("imports what it exports", async () => {
  const source = await sample();
  const { store } = await openStore();
  const { body } = await source.call("GET", "/export");
  expect(await json(serve({ store })("POST", "/import", { body }))).toMatchObject({ blobs: 1 });
  expect(await projections(store)).toEqual(await projections(source.store));
});
