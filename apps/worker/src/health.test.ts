import type { AddressInfo } from "node:net";
import { expect, it } from "vitest";
import { serveHealth } from "./health";

it("is healthy until a probe fails or hangs, and then names it", async () => {
  let isUp = true;
  const server = await serveHealth(0, {
    Postgres: async () => isUp || Promise.reject(new Error("down")),
    Temporal: async () => isUp || new Promise(() => undefined),
  });
  const { address, port } = server.address() as AddressInfo;
  const ask = async () => {
    const response = await fetch(`http://${address}:${port}/health`);
    return [response.status, await response.json()];
  };
  expect(address).toBe("127.0.0.1");
  expect(await ask()).toEqual([200, { ok: true }]);
  isUp = false;
  expect(await ask()).toEqual([503, { ok: false, message: "No answer from Postgres or Temporal." }]);
  await expect(serveHealth(port, {})).rejects.toThrow("Set another CHECKWEIGH_HEALTH_PORT");
  server.close();
});

it("reports what stops the work, unless asked only about its connections", async () => {
  const server = await serveHealth(0, {}, () => [{ isStopping: true, message: "A disk is full." }]);
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/health`;
  const response = await fetch(url);
  expect([response.status, await response.json()]).toEqual([503, { ok: false, message: "A disk is full." }]);
  expect((await fetch(`${url}?only=connections`)).status).toBe(200);
  server.close();
});
