import { SECOND } from "@checkweigh/domain";
import { advertise, reportDisk, watchWorkers } from "@checkweigh/engine";
import { expect, it } from "vitest";
import { createHealthHandler } from "../../apps/web/src/server/health";
import { createWorld } from "./world/world";

it("tells of a stalled worker and a full disk in health and the inbox, until each is over", async () => {
  const { engine, skip, inbox } = await createWorld();
  const handler = createHealthHandler(
    engine,
    async () => null,
    () => undefined,
  );
  const seen = async () => {
    await watchWorkers(engine);
    const response = await handler(new Request("http://127.0.0.1/api/health"));
    return [response.status, await response.json(), (await inbox()).map(({ summary }) => summary)];
  };
  const told = (status, words) => [
    status,
    { ok: status === 200, message: expect.stringMatching(words) },
    [expect.stringMatching(words)],
  ];
  const heartbeat = () => advertise(engine, "box:1", []);
  const healthy = [200, { ok: true }, []];

  await heartbeat();
  expect(await seen()).toEqual(healthy);
  skip(61 * SECOND);
  await watchWorkers(engine);
  skip(21 * SECOND);
  expect(await seen()).toEqual(told(503, /stalled/));
  expect((await handler(new Request("http://127.0.0.1/api/health?only=connections"))).status).toBe(200);
  await heartbeat();
  expect(await seen()).toEqual(healthy);

  await reportDisk(engine, "box", { level: "low", cause: "500 MB are free." });
  expect(await seen()).toEqual(told(200, /is nearly full/));
  await reportDisk(engine, "box", { level: "full", cause: "0 MB are free." });
  expect(await seen()).toEqual(told(503, /is full/));
  await reportDisk(engine, "box", null);
  expect(await seen()).toEqual(healthy);

  await reportDisk(engine, "replaced", { level: "full", cause: "0 MB are free." });
  expect(await seen()).toEqual(healthy);
});
