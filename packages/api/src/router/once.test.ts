import { Refused, Unavailable } from "@checkweigh/engine";
import { createStore } from "@checkweigh/store";
import { createTestDatabase } from "@checkweigh/supervisor/testing";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { createAuth } from "../auth/auth";
import { ensurePerson } from "../auth/people";
import { appRouter } from "./router";

const url = "http://127.0.0.1:4100";
const secret = "a secret of at least thirty-two characters";
const ISSUE = { repo: "acme/shop", title: "Add a total", body: "", starts: true };
let database, store, admin;

beforeAll(async () => {
  database = await createTestDatabase();
  store = createStore({ url: database.url, secret });
  admin = await ensurePerson(await createAuth({ store, url, secret }).tables(), "admin", "admin");
});
afterAll(() => store.close().then(() => database.drop()));

/** Each call stands for another web process, which shares only the database. */
const server = (requestKey, operations, person = admin) =>
  appRouter.createCaller({
    ...{ person, requestKey, operations, store, auth: createAuth({ store, url, secret }) },
    settings: { CHECKWEIGH_URL: url },
  });

function filing() {
  let issues = 0;
  return { fileIssue: vi.fn(async () => ++issues) };
}

it("files one issue for a request that comes several times, at once or later", async () => {
  const operations = filing();
  const send = () => server("repeated", operations).backlog.file(ISSUE);
  expect([...(await Promise.all([send(), send(), send()])), await send()]).toEqual([1, 1, 1, 1]);
});

it("takes another key, input, person or role for another request", async () => {
  const operations = filing();
  expect([
    await server("one", operations).backlog.file(ISSUE),
    await server("two", operations).backlog.file(ISSUE),
    await server("one", operations).backlog.file({ ...ISSUE, body: "In cents." }),
    await server("one", operations, { ...admin, id: "other" }).backlog.file(ISSUE),
    await server("one", operations, { ...admin, role: "operator" }).backlog.file(ISSUE),
  ]).toEqual([1, 2, 3, 4, 5]);
});

it.each([
  [new Refused("Issues are off."), false],
  [new Unavailable("No reply."), true],
])("tries again after %s, and says whether the first try may have worked", async (error, mayExist) => {
  const operations = filing();
  operations.fileIssue.mockRejectedValueOnce(error);
  const send = () => server(error.name, operations).backlog.file(ISSUE);
  await expect(send()).rejects.toMatchObject({ cause: error });
  expect([await send(), await send()]).toEqual([1, 1]);
  expect(operations.fileIssue.mock.calls.map(([, , issue]) => issue.mayExist)).toEqual([false, mayExist]);
});

it("takes over from a process that died, and forgets a request after an hour", async () => {
  const operations = filing();
  const began = new Promise((resolve) =>
    operations.fileIssue.mockImplementationOnce(() => new Promise(() => resolve())),
  );
  const send = () => server("dying", operations).backlog.file(ISSUE);
  void send();
  await began;

  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(Date.now() + 6 * 60_000);
  expect(await send()).toBe(1);
  expect(operations.fileIssue.mock.lastCall[2].mayExist).toBe(true);
  vi.setSystemTime(Date.now() + 60 * 60_000);
  expect(await send()).toBe(2);
});

it("makes one token, link or agent, and stores no reply in the clear", async () => {
  const order = vi.fn(async () => null);
  const replies = [];
  for (const make of [
    (api) => api.tokens.create({ name: "ci", role: "viewer" }),
    (api) => api.settings.createLoginLink({ name: "newcomer", role: "viewer" }),
    (api) => api.settings.newLoginLink({ id: admin.id }),
    (api) => api.agents.order({ do: "addAgents", count: 1 }),
  ]) {
    const [first, second] = await Promise.all([1, 2].map(() => make(server("making", { order }))));
    expect(second).toEqual(first);
    replies.push(first);
  }
  expect([await store.prisma.apiToken.count(), order.mock.calls.length]).toEqual([1, 1]);
  const stored = JSON.stringify(await store.prisma.verification.findMany());
  for (const text of replies.slice(0, 3)) expect(stored).not.toContain(text.slice(-30));
});
