import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createGitHubSignIn } from "@checkweigh/github";
import { startGitHubSim } from "@checkweigh/github-sim";
import { createStore } from "@checkweigh/store";
import { createTestDatabase } from "@checkweigh/supervisor/testing";
import { afterAll, beforeAll, expect, it } from "vitest";
import { createAuth } from "./auth";
import { allowedUser, allowForgeLogin } from "./forge-logins";
import { ensurePerson, removePerson } from "./people";

const url = "http://127.0.0.1:4100";
const secret = "a secret of at least thirty-two characters";
const dir = mkdtempSync(join(tmpdir(), "checkweigh-sign-in-"));
let database, store, sim, client, auth, tables;

const authWith = (given) =>
  createAuth({
    store,
    url,
    secret,
    forge: { kind: () => "github", signIn: createGitHubSignIn(sim.apiUrl), client: async () => given },
  });

beforeAll(async () => {
  [database, sim] = await Promise.all([createTestDatabase(), startGitHubSim({ dir })]);
  for (const login of ["reviewer", "outsider", "admin"]) sim.addUser(login, "read");
  client = sim.oauthClient(`${url}/api/auth/callback/github`);
  store = createStore({ url: database.url, secret });
  auth = authWith(client);
  tables = await auth.tables();
});

afterAll(async () => {
  await Promise.all([store.close(), sim.close()]);
  await database.drop();
  rmSync(dir, { recursive: true });
});

const cookieOf = ({ headers }) =>
  headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");

/** As far as GitHub's redirect back. */
async function consent(user) {
  const started = await auth.handler(new Request(await auth.signInUrl()));
  const body = new URLSearchParams({ user });
  const answered = await fetch(started.headers.get("location"), { method: "POST", body, redirect: "manual" });
  return { callback: answered.headers.get("location"), cookie: cookieOf(started) };
}

async function finish({ callback, cookie }, server = auth) {
  const response = await server.handler(new Request(callback, { headers: { cookie } }));
  const person = await server.authenticate(new Request(url, { headers: { cookie: cookieOf(response) } }));
  return [response.headers.get("location"), person];
}

it("signs a listed login in with its role, in any letter case, and keeps no GitHub token", async () => {
  await allowForgeLogin(tables, "github", "Reviewer", "approver");
  expect(await finish(await consent("reviewer"))).toEqual([
    "/",
    { kind: "person", name: "Reviewer", role: "approver" },
  ]);
  expect(JSON.stringify(await store.prisma.account.findMany())).not.toContain("ghu_");
  expect((await store.auditTrail({ limit: 1 })).rows).toMatchObject([
    { actor: "Reviewer", kind: "signIn", text: "Signed in with GitHub, as reviewer" },
  ]);
});

it("refuses an unlisted login, even if a person with a login link has that name", async () => {
  await ensurePerson(tables, "admin", "admin");
  for (const login of ["outsider", "admin"]) {
    expect(await finish(await consent(login))).toEqual(["/signed-out?because=unlisted", null]);
    expect((await store.auditTrail({ limit: 1 })).rows).toMatchObject([
      { actor: login, text: expect.stringMatching(/^Refused/) },
    ]);
  }
  await expect(allowForgeLogin(tables, "github", "Admin", "admin")).rejects.toThrow(/only with a login link/);
  await expect(allowForgeLogin(tables, "github", "a@b.example", "viewer")).rejects.toThrow(
    /GitHub login is 1 to 39/,
  );
});

it("follows the account through a rename, and not the login to its next owner", async () => {
  const { id } = await allowForgeLogin(tables, "github", "first-name", "viewer");
  expect(await allowedUser(tables, { id: "7", login: "first-name" })).toBe(id);
  await allowForgeLogin(tables, "github", "first-name", "operator");
  expect(await allowedUser(tables, { id: "7", login: "second-name" })).toBe(id);
  expect(await allowedUser(tables, { id: "8", login: "first-name" })).toBeNull();
  await removePerson(tables, id);
  expect(await allowedUser(tables, { id: "7", login: "first-name" })).toBeNull();
});

it("finishes only in the browser that started, and only once", async () => {
  await allowForgeLogin(tables, "github", "maintainer", "admin");
  const [flow, other] = [await consent("maintainer"), await consent("maintainer")];
  for (const cookie of ["", other.cookie])
    expect(await finish({ ...flow, cookie })).toEqual(["/signed-out?because=stale", null]);
  expect(await finish(flow)).toMatchObject(["/", { name: "maintainer" }]);
  expect(await finish(flow)).toEqual(["/signed-out?because=refused", null]);
});

it("says why when the person cancels, the client secret is wrong, or there is no client", async () => {
  expect(await finish(await consent(""))).toEqual(["/signed-out?because=cancelled", null]);
  const wrong = authWith({ ...client, secret: "wrong" });
  expect(await finish(await consent("reviewer"), wrong)).toEqual(["/signed-out?because=refused", null]);
  expect(await finish(await consent("reviewer"), authWith(null))).toEqual(["/signed-out?because=off", null]);
  expect(await authWith(null).signInUrl()).toBeNull();
});
