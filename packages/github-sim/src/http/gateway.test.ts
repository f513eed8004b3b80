import { generateKeyPairSync } from "node:crypto";
import { expect, it, onTestFinished, vi } from "vitest";
import { installationToken, jwtFor, openShop, SHOP } from "../testing/shop";

function skipAhead(ms) {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });
  onTestFinished(() => vi.useRealTimers());
}

it("gives the App expiring tokens for a valid JWT, until it is uninstalled", async () => {
  const { sim, call } = await openShop();
  const app = sim.app();
  const statusWith = async (jwt) => (await call("GET /installation", undefined, jwt)).status;
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 1024 });
  for (const jwt of [
    jwtFor({ ...app, privateKey }),
    jwtFor({ ...app, id: 1 }),
    jwtFor(app, -1),
    jwtFor(app, 3600),
    sim.token,
  ])
    expect(await statusWith(jwt)).toBe(401);

  const first = await installationToken(sim);
  expect((await call("POST /issues", { title: "Bot" }, first)).body.user).toMatchObject({
    login: app.login,
    type: "Bot",
  });
  skipAhead(3_600_001);
  expect((await call("GET", undefined, first)).status).toBe(401);
  const second = await installationToken(sim);
  sim.setAppInstalled(false);
  sim.revokeToken(sim.token);
  expect([
    (await call("GET", undefined, second)).status,
    await statusWith(jwtFor(app)),
    (await call("GET")).status,
  ]).toEqual([401, 404, 401]);
});

it("answers 304 to the same token alone, and does not count it", async () => {
  const { sim, call } = await openShop();
  const etag = (await call("GET /issues")).headers.get("etag");
  const again = async (token) =>
    (await sim.as(token).rest("GET", `/repos/${SHOP}/issues`, undefined, { "if-none-match": etag })).status;
  expect([await again(sim.token), await again(sim.addUser("reviewer", "write"))]).toEqual([304, 200]);
  await call("POST /issues", { title: "New" });
  expect(await again(sim.token)).toBe(200);
  expect(sim.calls.of("maintainer")).toEqual({
    total: 4,
    writes: 1,
    counted: 3,
    byRoute: { "GET /repos/{owner}/{repo}/issues": 3, "POST /repos/{owner}/{repo}/issues": 1 },
  });
});

it("enforces secondary and primary limits until their windows pass", async () => {
  const { call, query } = await openShop({ rateLimits: { requestsPerHour: 2, writesPerMinute: 1 } });
  skipAhead(0);
  const write = () => call("POST /issues", { title: "One" });
  await write();
  expect((await write()).headers.get("retry-after")).toBe("60");
  skipAhead(60_000);
  expect((await write()).status).toBe(201);
  const refused = await call("GET");
  expect([refused.status, refused.headers.get("x-ratelimit-remaining")]).toEqual([403, "0"]);
  await Promise.all([query("id"), query("id")]);
  await expect(query("id")).rejects.toThrow("RATE_LIMITED");
  skipAhead(3_600_000);
  expect((await call("GET")).status).toBe(200);
});

it("applies a fault to matching requests, as many times as asked", async () => {
  const { sim, call, get } = await openShop();
  await call("POST /issues", { title: "One" });
  const fault = sim.inject({
    method: "POST",
    path: "/repos/*/*/issues/{number}/labels",
    when: ({ body }) => body.labels[0] !== "a",
    effect: { status: 502 },
    times: 2,
  });
  const statuses = [];
  for (const label of ["a", "b", "c", "d"])
    statuses.push((await call("POST /issues/1/labels", { labels: [label] })).status);
  expect([statuses, fault.hits]).toEqual([[200, 502, 502, 200], 2]);

  sim.inject({ path: "**/comments", effect: "loseReply" });
  await expect(call("POST /issues/1/comments", { body: "Kept" })).rejects.toThrow();
  expect(await get("/issues/1")).toMatchObject({ comments: 1, labels: [{ name: "a" }, { name: "d" }] });
  expect(() => sim.inject({ path: "**" })).toThrow("needs a hook or an effect");
});

it("serves stale reads from before a write", async () => {
  const { sim, call, get, query } = await openShop();
  await call("POST /issues", { title: "Old" });
  sim.inject({ effect: "stale", times: 2 });
  await call("PATCH /issues/1", { title: "New" });
  const titles = [
    (await get("/issues/1")).title,
    (await query("issue(number: 1) { title }")).issue.title,
    (await get("/issues/1")).title,
  ];
  expect(titles).toEqual(["Old", "Old", "New"]);
});

it("awaits hooks on each side of the effect", async () => {
  const { sim, call, get } = await openShop();
  const seen = [];
  const look = async () => seen.push((await get("/issues")).length);
  sim.inject({ method: "POST", before: look, after: look });
  await call("POST /issues", { title: "One" });
  expect(seen).toEqual([0, 1]);
});
