import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { fetchThrough } from "./index";

it("goes through HTTPS_PROXY, but not to reach this machine", async () => {
  const tunnels = [];
  const server = createServer((_, response) => response.end("direct")).on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const url = `http://127.0.0.1:${server.address().port}`;
  const fetch = fetchThrough({ HTTPS_PROXY: url, HTTP_PROXY: url });

  await expect(fetch("https://github.invalid/api/v3")).rejects.toThrow();
  expect(await (await fetch(url)).text()).toBe("direct");
  expect(tunnels).toEqual(["github.invalid:443"]);
});
