import { createHmac } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { createNotifier } from "./notifier";

const notice = {
  id: "n1",
  kind: "approval",
  repo: "acme/shop",
  issue: 4,
  title: "<!channel> & co",
  risk: "high",
  summary: "Merge #5",
  url: "http://127.0.0.1:4680/#n1",
};
const notification = { type: "needsPerson", notices: [notice] };

async function receivers(statuses) {
  const received = [];
  const dropped = [];
  const server = createServer(async (request, response) => {
    received.push({ path: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(statuses[request.url]?.shift() ?? 200).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const base = `http://127.0.0.1:${server.address().port}`;
  const targets = {
    CHECKWEIGH_SLACK_URL: `${base}/slack`,
    CHECKWEIGH_NOTIFY_URL: `${base}/hook`,
    CHECKWEIGH_NOTIFY_SECRET: "shh",
  };
  return {
    at: (path) => received.filter((one) => one.path === path),
    dropped,
    notify: createNotifier(targets, ({ message }) => dropped.push(message)),
  };
}

it("signs the generic webhook, and keeps an issue's title from being markup in Slack", async () => {
  const { notify, at } = await receivers({});
  await notify(notification);

  const [{ body, headers }] = at("/hook");
  expect(JSON.parse(body)).toMatchObject(notification);
  expect(headers["x-checkweigh-signature-256"]).toBe(
    `sha256=${createHmac("sha256", "shh").update(body).digest("hex")}`,
  );
  expect(JSON.parse(at("/slack")[0].body).text).toContain(
    "<http://127.0.0.1:4680/#n1|acme/shop#4 &lt;!channel&gt; &amp; co>: Merge #5",
  );
});

it("tries again only the receiver that was down", async () => {
  const { notify, at } = await receivers({ "/hook": [503] });
  await expect(notify(notification)).rejects.toThrow("CHECKWEIGH_NOTIFY_URL answered 503.");
  await notify(notification);
  expect([at("/slack").length, at("/hook").length]).toEqual([1, 2]);
});

it("drops what a receiver refuses for good, and says so", async () => {
  const { notify, dropped } = await receivers({ "/slack": [404] });
  await notify(notification);
  expect(dropped).toEqual(["CHECKWEIGH_SLACK_URL answered 404."]);
});
