import { createStore } from "@checkweigh/store";
import { createTestDatabase } from "@checkweigh/supervisor/testing";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { appRouter } from "../router/router";
import { createToken, listTokens, revokeToken } from "./api-tokens";
import { createAuth } from "./auth";
import { bootstrapAdmin, mintLoginLink } from "./bootstrap";
import { ensurePerson, removePerson } from "./people";

const url = "http://127.0.0.1:4100";
const secret = "a secret of at least thirty-two characters";
let database, store, options, auth, tables;

beforeAll(async () => {
  database = await createTestDatabase();
  store = createStore({ url: database.url, secret });
  options = { store, url, secret };
  auth = createAuth(options);
  tables = await auth.tables();
});

afterAll(async () => {
  await store.close();
  await database.drop();
});

const post = (body, headers) =>
  auth.handler(
    new Request(`${url}/api/auth/login`, { method: "POST", headers: { origin: url, ...headers }, body }),
  );
/** Posts the form that the link's page holds, as its script does. */
async function open(link, headers) {
  const [, token] = /name="token" value="(.*?)"/.exec(await (await auth.handler(new Request(link))).text());
  return post(new URLSearchParams({ token }), headers);
}
const cookieOf = (response) =>
  response.headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
const signIn = async (person) => cookieOf(await open(await mintLoginLink(options, person)));
const who = (headers, method = "GET") => auth.authenticate(new Request(url, { method, headers }));
const bearer = (token) => who({ authorization: `Bearer ${token}` }, "POST");
const settingsOfAdmin = async () =>
  appRouter.createCaller({
    ...{ auth, store, person: await ensurePerson(tables, "admin", "admin") },
    settings: { CHECKWEIGH_URL: url, forge: "github" },
  }).settings;

describe("a login link", () => {
  it("signs the admin in and lands on the inbox", async () => {
    const response = await open((await bootstrapAdmin(options)).loginUrl);
    expect(response.headers.get("location")).toBe("/");
    expect(response.headers.get("set-cookie")).toMatch(/^checkweigh-4100\..*HttpOnly; SameSite=Lax/);
    expect(await who({ cookie: cookieOf(response) })).toEqual({
      kind: "person",
      name: "admin",
      role: "admin",
    });
  });

  it("works once, even when opened several times at once", async () => {
    const link = await mintLoginLink(options);
    const responses = await Promise.all([open(link), open(link), open(link)]);
    expect(responses.filter(cookieOf)).toHaveLength(1);
    expect((await open(link)).headers.get("location")).toBe("/signed-out?because=spent");
  });

  it("lasts a day and no longer", async () => {
    await store.prisma.verification.deleteMany();
    const link = await mintLoginLink(options);
    const { expiresAt, createdAt } = await store.prisma.verification.findFirst();
    expect((expiresAt - createdAt) / 3_600_000).toBeCloseTo(24, 1);
    await store.prisma.verification.updateMany({ data: { expiresAt: new Date(Date.now() - 1000) } });
    expect(cookieOf(await open(link))).toBe("");
  });

  it("leads to the signed-out page if its token is missing", async () => {
    expect((await open(`${url}/login`)).headers.get("location")).toBe("/signed-out?because=spent");
  });

  it("survives a chat's preview, and a full stop pasted after it", async () => {
    const link = await mintLoginLink(options);
    for (const method of ["GET", "HEAD"])
      expect(cookieOf(await auth.handler(new Request(link, { method })))).toBe("");
    expect(await who({ cookie: cookieOf(await open(`${link}.`)) })).toMatchObject({ name: "admin" });
  });

  it("signs a browser in with its first request, unless that is a prefetch", async () => {
    const link = await mintLoginLink(options);
    const visit = (headers) =>
      auth.handler(new Request(link, { headers: { "sec-fetch-mode": "navigate", ...headers } }));
    expect(cookieOf(await visit({ "sec-purpose": "prefetch" }))).toBe("");
    expect(await who({ cookie: cookieOf(await visit()) })).toMatchObject({ name: "admin" });
    expect((await visit()).headers.get("location")).toBe("/signed-out?because=spent");
  });

  it("shows no markup from its address", async () => {
    const page = await auth.handler(new Request(`${url}/login?token=a"><b>`));
    expect(await page.text()).toContain('value="a">\n');
    expect(page.headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'sha256-/);
  });

  it("is not spent by a form on another origin, or by one over 4 KB", async () => {
    const link = await mintLoginLink(options);
    expect((await open(link, { origin: "http://127.0.0.1:4200" })).status).toBe(403);
    expect((await post(`${new URL(link).searchParams}&pad=${"x".repeat(4096)}`)).status).toBe(413);
    expect(cookieOf(await open(link))).not.toBe("");
  });

  it("makes an address wait five minutes after 20 failures, and no other", async () => {
    const from = { "x-forwarded-for": "192.0.2.1" };
    for (let failures = 0; failures < 20; failures++)
      expect((await post("token=wrong", from)).status).toBe(302);
    const link = await mintLoginLink(options);
    const refused = await open(link, { "x-forwarded-for": "192.0.2.9, 192.0.2.1" });
    expect([refused.status, cookieOf(refused)]).toEqual([429, ""]);
    expect(Number(refused.headers.get("retry-after"))).toBeGreaterThan(0);
    expect(cookieOf(await open(link, { "x-forwarded-for": "192.0.2.2" }))).not.toBe("");

    const later = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 5 * 60_000);
    onTestFinished(() => later.mockRestore());
    expect(cookieOf(await open(await mintLoginLink(options), from))).not.toBe("");
  });

  it("leads only an admin to set-up", async () => {
    const fresh = createAuth({ ...options, needsSetup: async () => true });
    async function landing(person) {
      const body = new URL(await mintLoginLink(options, person)).searchParams;
      const request = new Request(`${url}/api/auth/login`, {
        method: "POST",
        headers: { origin: url },
        body,
      });
      return (await fresh.handler(request)).headers.get("location");
    }
    expect([await landing(), await landing({ name: "reviewer2", role: "approver" })]).toEqual([
      "/setup",
      "/",
    ]);
  });

  it("leaves a known person's role as it is, whatever the letter case", async () => {
    const cookie = await signIn({ name: "Reviewer", role: "approver" });
    await mintLoginLink(options, { name: " reviewer ", role: "viewer" });
    const settings = await settingsOfAdmin();
    await expect(settings.createLoginLink({ name: "REVIEWER", role: "operator" })).rejects.toThrow(
      "Reviewer is listed already, as approver",
    );
    expect(await settings.allowForgeLogin({ name: "reviewer", role: "admin" })).toEqual({
      name: "Reviewer",
      role: "approver",
    });
    const { id } = (await settings.people()).find(({ name }) => name === "Reviewer");
    const fresh = cookieOf(await open(await settings.newLoginLink({ id })));
    for (const one of [cookie, fresh])
      expect(await who({ cookie: one })).toMatchObject({ name: "Reviewer", role: "approver" });
  });

  it("stops working once an admin makes that person a new one, and nobody else's does", async () => {
    const [lost, other] = await Promise.all(
      ["lost", "other"].map((name) => mintLoginLink(options, { name, role: "viewer" })),
    );
    const settings = await settingsOfAdmin();
    const { id } = (await settings.people()).find(({ name }) => name === "lost");
    const fresh = await settings.newLoginLink({ id });

    expect(cookieOf(await open(lost))).toBe("");
    expect(await who({ cookie: cookieOf(await open(fresh)) })).toMatchObject({ name: "lost" });
    expect(await who({ cookie: cookieOf(await open(other)) })).toMatchObject({ name: "other" });
  });

  it.each(["Jane Doe", "José", "O’Neil-Ng Jr.", "山田 太郎"])(
    "is made for %s, who is one person however the name is typed",
    async (name) => {
      const settings = await settingsOfAdmin();
      const link = await settings.createLoginLink({ name, role: "viewer" });
      expect(await who({ cookie: cookieOf(await open(link)) })).toMatchObject({ name });
      const retyped = name.normalize("NFD").toUpperCase().replace(" ", "  ");
      await expect(settings.createLoginLink({ name: retyped, role: "viewer" })).rejects.toThrow(
        "listed already",
      );
    },
  );

  it("refuses a name that could mention or mark up, and a lower role for the admin", async () => {
    for (const name of ["", "a @team", "[a](b)", "a\u202Eb", "\uD800", "x".repeat(61)])
      await expect(mintLoginLink(options, { name, role: "viewer" })).rejects.toThrow(/letters, digits/);
    await expect(ensurePerson(tables, "Admin", "viewer")).rejects.toThrow(/always has/);
  });

  it("asks before it replaces someone else's session, and stays unused until then", async () => {
    const cookie = await signIn();
    const link = await mintLoginLink(options, { name: "invitee", role: "viewer" });
    const { search, searchParams } = new URL(link);
    const visited = await auth.handler(
      new Request(link, { headers: { "sec-fetch-mode": "navigate", cookie } }),
    );
    for (const response of [visited, await open(link, { cookie })])
      expect([response.headers.get("location"), cookieOf(response)]).toEqual([`/switch-person${search}`, ""]);
    expect(await who({ cookie })).toMatchObject({ name: "admin" });

    const switched = await post(`${searchParams}&switches=`, { cookie });
    expect([await who({ cookie }), (await who({ cookie: cookieOf(switched) })).name]).toEqual([
      null,
      "invitee",
    ]);
  });

  it.each([
    ["/issues/acme/shop/3?tab=path", "/issues/acme/shop/3?tab=path"],
    ["/#entry", "/#entry"],
    ...[
      "https://other.example/",
      "//other.example",
      "/\\other.example",
      "/.//other.example",
      "/\t/other.example",
      "/api/auth/github",
      "/login?token=a",
    ].map((asked) => [asked, "/"]),
  ])("leads one who asked for %j to %s, once", async (asked, landing) => {
    const cookie = `checkweigh-asked=${encodeURIComponent(asked)}`;
    const { headers } = await open(await mintLoginLink(options), { cookie });
    expect(headers.get("location")).toBe(landing);
    expect(headers.getSetCookie()).toContainEqual(expect.stringMatching(/^checkweigh-asked=; Max-Age=0/));
  });
});

describe("a cookie", () => {
  it("authorises a write only from the dashboard's own origin", async () => {
    const cookie = await signIn();
    expect(await who({ cookie, origin: url }, "POST")).not.toBeNull();
    expect(
      await who({ cookie, origin: "http://localhost:9000", host: "localhost:9000" }, "POST"),
    ).not.toBeNull();
    expect(await who({ cookie }, "POST")).toBeNull();
    expect(await who({ cookie, origin: "null" }, "POST")).toBeNull();
    expect(await who({ cookie, origin: "http://127.0.0.1:4200", host: "127.0.0.1:4100" }, "POST")).toBeNull();
  });

  it("means nothing to a stack on another port", async () => {
    const other = createAuth({ ...options, url: "http://127.0.0.1:4200" });
    expect(await other.authenticate(new Request(url, { headers: { cookie: await signIn() } }))).toBeNull();
  });

  it("ends with signing out, which checks the origin and is audited once", async () => {
    const cookie = await signIn();
    const signOut = (origin) =>
      auth.handler(new Request(`${url}/api/auth/sign-out`, { method: "POST", headers: { cookie, origin } }));
    expect((await signOut("http://127.0.0.1:4200")).status).toBe(403);
    expect(await who({ cookie })).not.toBeNull();
    expect((await signOut(url)).status).toBe(200);
    expect(await who({ cookie })).toBeNull();
    await signOut(url);
    expect((await store.auditTrail({ kind: "signIn", limit: 2 })).rows).toMatchObject([
      { actor: "admin", text: "Signed out" },
      { text: "Signed in with a login link" },
    ]);
  });
});

describe("an API token", () => {
  it("is the same at each start until it is revoked", async () => {
    const { apiToken } = await bootstrapAdmin(options);
    expect((await bootstrapAdmin(options)).apiToken).toBe(apiToken);
    expect(await bearer(apiToken)).toMatchObject({ role: "admin" });

    const [listed] = await listTokens(tables);
    expect(listed.lastUsedAt).not.toBeNull();
    await revokeToken(tables, listed.id);
    expect(await listTokens(tables)).toEqual([]);
    const next = await bootstrapAdmin(options);
    expect(await bearer(apiToken)).toBeNull();
    expect(await bearer(next.apiToken)).toMatchObject({ role: "admin" });
  });

  it("is stored only as a hash, as a link is", async () => {
    const { apiToken, loginUrl } = await bootstrapAdmin(options);
    const stored = JSON.stringify([
      await store.prisma.apiToken.findMany(),
      await store.prisma.verification.findMany(),
    ]);
    expect(stored).not.toContain(apiToken);
    expect(stored).not.toContain(new URL(loginUrl).searchParams.get("token"));
  });

  it("has the lower of its own role and its owner's", async () => {
    const { id } = await ensurePerson(tables, "maintainer", "admin");
    const token = await createToken(tables, { name: "ci", role: "operator", userId: id });
    expect(await bearer(token)).toMatchObject({ name: "maintainer", role: "operator" });
    await ensurePerson(tables, "maintainer", "viewer");
    expect(await bearer(token)).toMatchObject({ role: "viewer" });
  });
});

describe("a person's own tokens", () => {
  const tokensOf = (person) => appRouter.createCaller({ person, auth, store }).tokens;
  const through = async (token) =>
    tokensOf(await auth.identify(new Request(url, { headers: { authorization: `Bearer ${token}` } })));
  const names = async (tokens) => (await tokens.list()).map(({ name }) => name).sort();

  it("act under their name, and reach no higher than the credential that asks", async () => {
    const own = tokensOf(await ensurePerson(tables, "ada", "operator"));
    await expect(own.create({ name: "more", role: "approver" })).rejects.toThrow("at most yours, operator");
    const laptop = await own.create({ name: "laptop", role: "operator" });
    expect(await bearer(laptop)).toMatchObject({ name: "ada", role: "operator" });
    const [{ id }] = await own.list();

    const weak = await through(await own.create({ name: "metrics", role: "viewer" }));
    await expect(weak.create({ name: "more", role: "operator" })).rejects.toThrow("at most yours, viewer");
    await expect(weak.revoke({ id })).rejects.toMatchObject({ code: "NOT_FOUND" });
    expect(await names(weak)).toEqual(["metrics"]);

    const demoted = tokensOf(await ensurePerson(tables, "ada", "viewer"));
    expect(await names(demoted)).toEqual(["laptop", "metrics"]);
    await demoted.revoke({ id });
    expect(await bearer(laptop)).toBeNull();
  });

  it("are out of reach of everyone else but an admin", async () => {
    const own = tokensOf(await ensurePerson(tables, "bob", "viewer"));
    const token = await own.create({ name: "bob's", role: "viewer" });
    const [{ id }] = await own.list();

    const other = tokensOf(await ensurePerson(tables, "cy", "approver"));
    expect(await other.list()).toEqual([]);
    await expect(other.revoke({ id })).rejects.toMatchObject({ code: "NOT_FOUND" });

    const admin = tokensOf(await ensurePerson(tables, "admin", "admin"));
    expect(await admin.list()).toContainEqual(expect.objectContaining({ id, owner: "bob" }));
    await admin.revoke({ id });
    expect(await bearer(token)).toBeNull();
  });
});

it("ends a removed person's session, links and tokens", async () => {
  const outsider = { name: "outsider", role: "viewer" };
  const [cookie, link] = [await signIn(outsider), await mintLoginLink(options, outsider)];
  const { id } = await ensurePerson(tables, outsider.name, outsider.role);
  const token = await createToken(tables, { name: "own", role: "viewer", userId: id });
  await removePerson(tables, id);
  expect([await who({ cookie }), await bearer(token), cookieOf(await open(link))]).toEqual([null, null, ""]);
});

it.each(["sign-up/email", "update-user"])("does not serve %s", async (path) => {
  const headers = { cookie: await signIn(), origin: url };
  expect(
    (await auth.handler(new Request(`${url}/api/auth/${path}`, { method: "POST", headers }))).status,
  ).toBe(404);
});
