import { createServer, request } from "node:http";
import { gzipSync } from "node:zlib";
import { expect, it, onTestFinished } from "vitest";
import { GatewayWatch } from "../agents/metering";
import { listenOnLoopback } from "../network/listen";
import { openRoute } from "./route";

const KEY = "the-real-key";
const events = (...data) => data.map((one) => `event: x\r\ndata: ${JSON.stringify(one)}\r\n\r\n`).join("");
const streaming = (text) => (response) =>
  response.writeHead(200, { "content-type": "text/event-stream" }).end(text);

async function open(answer, cap = { usd: 100, tokens: 1e6 }) {
  const heard = [];
  const provider = await listenOnLoopback(
    createServer(({ url, headers }, response) => (heard.push({ url, headers }), answer(response))),
  );
  const report = { stop: () => (report.isStopped = true) };
  const watch = new GatewayWatch({ price: { input: 1e6, output: 1e7 } }, cap, report, true);
  const endpoint = { keys: ["KEY"], variable: "URL", url: `${provider.url}/api/` };
  const route = await openRoute({ KEY }, [endpoint], false, watch, {});
  onTestFinished(() => route.close().then(provider.close));
  const ask = (path = "/v1/messages", body = "{}") =>
    fetch(route.env.URL + path, {
      method: "POST",
      body,
      headers: { authorization: `Bearer ${route.env.KEY}` },
    });
  return { ask, heard, watch, report, route };
}

it.each([
  [{}, "worker.test,127.0.0.1"],
  [{ NO_PROXY: "runner.test" }, "runner.test,127.0.0.1"],
])(
  "adds the gateway to the hosts that bypass a proxy, the runner's %j before the worker's",
  async (own, exempt) => {
    const endpoint = { keys: ["KEY"], variable: "URL", url: "http://127.0.0.1/" };
    const route = await openRoute({ KEY, ...own }, [endpoint], false, {}, { no_proxy: "worker.test" });
    await route.close();
    expect(route.env).toMatchObject({ no_proxy: exempt, NO_PROXY: exempt });
  },
);

it.each([
  [
    "/v1/messages?beta=true",
    streaming(
      events(
        { message: { usage: { input_tokens: 3, cache_read_input_tokens: 10, output_tokens: 1 } } },
        { usage: { output_tokens: 2 } },
      ),
    ),
  ],
  [
    "/responses",
    streaming(
      events(
        { response: { usage: null } },
        {
          response: {
            usage: { input_tokens: 13, input_tokens_details: { cached_tokens: 10 }, output_tokens: 2 },
          },
        },
      ),
    ),
  ],
  [
    "/chat/completions",
    (response) =>
      response.writeHead(200, { "content-encoding": "gzip" }).end(
        gzipSync(
          JSON.stringify(
            {
              usage: {
                prompt_tokens: 13,
                prompt_tokens_details: { cached_tokens: 10 },
                completion_tokens: 2,
              },
            },
            null,
            2,
          ),
        ),
      ),
  ],
  [
    "/v1beta/models/gemini-2.5-pro:streamGenerateContent?alt=sse",
    streaming(
      events({
        usageMetadata: {
          promptTokenCount: 13,
          cachedContentTokenCount: 10,
          candidatesTokenCount: 1,
          thoughtsTokenCount: 1,
        },
      }),
    ),
  ],
])("puts the key in, and meters the reply to %s", async (path, answer) => {
  const { ask, heard, watch, route } = await open(answer);
  expect(await (await ask(path)).text()).toContain("usage");
  await route.close();
  expect(route.env.KEY).not.toContain(KEY);
  expect(heard).toMatchObject([{ url: `/api${path}`, headers: { authorization: `Bearer ${KEY}` } }]);
  expect(watch.meter.usage).toEqual({ tokens: 15, usd: 3 + 1 + 20, estimated: true });
});

it("refuses the request after the one that reached the cap, and stops the run", async () => {
  const reply = streaming(events({ usage: { input_tokens: 6 } }));
  const { ask, heard, report } = await open(reply, { usd: 100, tokens: 10 });
  for (const status of [200, 200])
    expect(await ask().then(async (one) => (await one.text(), one.status))).toBe(status);
  expect(report.isStopped).toBeUndefined();
  expect((await ask()).status).toBe(400);
  expect([heard.length, report.isStopped, report.failure.status]).toEqual([2, true, "overBudget"]);
});

it("estimates a reply that is cut off before its count", async () => {
  const { ask, watch, route } = await open((response) =>
    response.writeHead(200, { "content-type": "text/event-stream" }).write(events({}, {})),
  );
  await (await ask("/responses", "x".repeat(400))).body.getReader().read();
  await route.close();
  expect(watch.meter.usage.tokens).toBe(102);
});

it("lends the key for nothing but a model, and never tells it", async () => {
  const { ask, heard, route } = await open((response) => response.writeHead(401).end(`${KEY} is wrong`));
  const { port, pathname } = new URL(route.env.URL);
  const paths = [
    "/v1/messages/batches",
    "/v1/files",
    "/../../v1/messages",
    "@other.test/messages",
    "/v1/models/..",
  ];
  for (const path of [...paths.map((one) => pathname + one), "/guess/v1/messages"]) {
    const reply = await new Promise((resolve) =>
      request({ host: "127.0.0.1", port, path, method: "POST" }, resolve).end(),
    );
    expect([path, reply.resume().statusCode]).toEqual([path, 404]);
  }
  expect(heard).toEqual([]);
  expect(await (await ask()).text()).toBe(`${route.env.KEY} is wrong`);
});

it.each([
  ["30", undefined],
  ["3600", "usageLimit"],
])("takes a wait of %s s as %s", async (seconds, status) => {
  const { ask, report } = await open((response) => response.writeHead(429, { "retry-after": seconds }).end());
  await ask();
  expect(report.failure?.status).toBe(status);
});
