import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, it, onTestFinished } from "vitest";
import { download } from "./download";

async function serve(answer) {
  const seen = { connections: 0 };
  const server = createServer(answer).on("connection", () => void (seen.connections += 1));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address();
  return { server, seen, port, origin: `http://127.0.0.1:${port}` };
}

const redirectTo = (location) => serve((_, response) => response.writeHead(302, { location }).end());

const get = ({ origin }, options) =>
  download(origin, {
    ...{ ownOrigins: [origin], maxBytes: 1000, signal: AbortSignal.timeout(20_000), env: {} },
    resolve: async () => ["127.0.0.1"],
    ...options,
  });

it("follows a redirect among its own servers", async () => {
  const store = await serve((_, response) => response.end("bytes"));
  const site = await redirectTo(store.origin);
  expect(String(await get(site, { ownOrigins: [site.origin, store.origin] }))).toBe("bytes");
});

it("sends a credential with the first request only", async () => {
  const sent = [];
  const site = await serve(({ url, headers }, response) => {
    sent.push(headers.authorization);
    response.writeHead(url === "/" ? 302 : 200, { location: "/next" }).end();
  });
  await get(site, { authorization: "token secret" });
  expect(sent).toEqual(["token secret", undefined]);
});

it.each(["http://127.0.0.1", "https://127.1", "https://[::ffff:127.0.0.1]", "https://inside.test"])(
  "does not connect to a private address that a redirect gives as %s",
  async (host) => {
    const inside = await serve((_, response) => response.end("secret"));
    await expect(get(await redirectTo(`${host}:${inside.port}`))).rejects.toThrow("a private address");
    expect(inside.seen.connections).toBe(0);
  },
);

it("checks the address that it connects to, whatever an earlier lookup gave", async () => {
  const inside = await serve((_, response) => response.end("secret"));
  const answers = [[], ["127.0.0.1"]];
  const site = await redirectTo(`https://inside.test:${inside.port}`);
  await expect(get(site, { resolve: async () => answers.shift() })).rejects.toThrow("a private address");
  expect([answers, inside.seen.connections]).toEqual([[], 0]);
});

it("goes through a proxy with a private address, and only for HTTPS", async () => {
  const tunnels = [];
  const proxy = await serve();
  proxy.server.on("connect", ({ url }, socket) => {
    tunnels.push(url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  const named = `http://localhost:${proxy.port}`;
  const options = {
    env: { HTTPS_PROXY: named, HTTP_PROXY: named },
    resolve: () => Promise.reject(new Error()),
  };
  await expect(get(await redirectTo("https://store.test/a?signed"), options)).rejects.toThrow(
    /^Its server could not be reached\.$/,
  );
  await expect(get(await redirectTo("http://store.test/a"), options)).rejects.toThrow("not HTTPS");
  expect(tunnels).toEqual(["store.test:443"]);
});

it("stops at the limit, counting a compressed reply at its full size", async () => {
  const sized = (bytes) =>
    serve((_, response) =>
      response.writeHead(200, { "content-encoding": "gzip" }).end(gzipSync(Buffer.alloc(bytes))),
    );
  expect(await get(await sized(1000))).toHaveLength(1000);
  await expect(get(await sized(1001))).rejects.toThrow("larger than");
});

it("gives up on an error, a ring of redirects and a server that never ends", async () => {
  await expect(get(await serve((_, response) => response.writeHead(404).end()))).rejects.toThrow("404");
  await expect(get(await redirectTo("/"))).rejects.toThrow("redirects too often");
  const endless = await serve((_, response) => response.write("x"));
  await expect(get(endless, { signal: AbortSignal.timeout(100) })).rejects.toThrow("took too long");
});
