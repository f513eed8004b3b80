import { once } from "node:events";
import { connect, createServer } from "node:net";
import { Refused, Unavailable } from "@checkweigh/engine";
import { expect, it, onTestFinished, vi } from "vitest";
import { collect, issue, openStore, started, woken, write } from "../../test/sample-log";

/** A second way to the database, which the test can cut. */
async function cuttable(databaseUrl) {
  const url = new URL(databaseUrl);
  const { hostname: host, port } = url;
  const sockets = new Set();
  const proxy = createServer((socket) => {
    const upstream = connect({ host, port });
    for (const one of [socket, upstream]) sockets.add(one.on("error", () => {}));
    socket.pipe(upstream).pipe(socket);
  });
  const open = (at) => once(proxy.listen(at, "127.0.0.1"), "listening");
  await open(0);
  url.port = proxy.address().port;
  function cut() {
    proxy.close();
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(cut);
  return { url: url.href, cut, mend: () => open(Number(url.port)) };
}

it("is Unavailable while the database is out of reach, and a follower then misses nothing", async () => {
  const { store: direct, url } = await openStore();
  const link = await cuttable(url);
  const { store } = await openStore(link.url);
  const onChange = vi.fn();
  store.listen("transcripts", onChange);
  await vi.waitFor(() => expect(onChange).toHaveBeenCalledTimes(1), 30_000);
  await store.ping();

  const events = store.follow(0, new AbortController().signal)[Symbol.asyncIterator]();
  const first = events.next();
  link.cut();
  const calls = [
    () => store.ping(),
    () => store.repos(),
    () => write(store, issue(1), started()),
    () => woken(store),
    () => collect(store.exportLog()),
  ];
  for (const call of calls) await expect(call()).rejects.toThrow(Unavailable);
  await write(direct, issue(1), started());
  await link.mend();

  expect([(await first).value.cursor, (await events.next()).value.cursor]).toEqual([1, 2]);
  await vi.waitFor(() => expect(onChange).toHaveBeenCalledTimes(2), 30_000);
  await events.return();
});

it.each(["cut", "terminated"])(
  "keeps the wake-ups if the connection is %s while they are relayed",
  async (how) => {
    const { store: direct, url } = await openStore();
    const link = await cuttable(url);
    const { store } = await openStore(link.url);
    await direct.wake([{ id: issue(1) }]);

    const relayed = store.relay(async () => {
      if (how === "cut") return link.cut();
      await direct.prisma.$executeRaw`
      SELECT pg_terminate_backend(pid, 30000) FROM pg_stat_activity WHERE datname = current_database() AND state = 'idle in transaction'`;
    });

    await expect(relayed).rejects.toThrow(Unavailable);
    await vi.waitFor(async () => expect(await woken(direct)).toEqual([issue(1)]), 30_000);
  },
);

it("refuses a date, a number or a text that Postgres cannot hold", async () => {
  const { store } = await openStore();

  await expect(store.totals("0000-01-01T00:00:00.000Z")).rejects.toBeInstanceOf(Refused);
  await expect(store.steps({ since: "0000-01-01T00:00:00.000Z", limit: 1 })).rejects.toBeInstanceOf(Refused);
  await expect(store.items({ pull: 1e30, limit: 1 })).rejects.toBeInstanceOf(Refused);
  await expect(store.secretNames("acme/\0")).rejects.toBeInstanceOf(Refused);
});
