import { once } from "node:events";
import { createServer } from "node:http";
import { expect, it, onTestFinished } from "vitest";
import { createGitHub } from "../github";

const repoAt = (apiUrl) =>
  createGitHub({ apiUrl, credential: { kind: "token", token: "secret" }, pacing: false }).repo("acme/shop");

it.each([
  ["https://github.com/user-attachments/assets/0a-1b", true],
  ["https://github.com/acme/shop/assets/12/0a-1b", true],
  ["https://user-images.githubusercontent.com/1/2.png", true],
  ["https://private-user-images.githubusercontent.com/1/2.png?jwt=x", true],
  ["https://github.com/acme/secret/raw/main/a.png", false],
  ["https://github.com/user-attachments/assets/../../settings", false],
  ["https://raw.githubusercontent.com/acme/shop/main/a.png", false],
  ["http://github.com/user-attachments/assets/0a", false],
  ["https://github.com.example.test/user-attachments/assets/0a", false],
  ["https://name:word@github.com/user-attachments/assets/0a", false],
  ["https://", false],
])("on github.com, whether %s is an attachment is %s", (address, expected) => {
  expect(repoAt("https://api.github.com").isAttachment(address)).toBe(expected);
});

it("sends the credential to the API alone, and takes no address from rendering that is not an attachment's", async () => {
  const calls = [];
  const server = createServer(({ url, headers }, response) => {
    calls.push([url, headers.authorization]);
    response.end(url.endsWith("/markdown") ? `<img src="http://${headers.host}/settings">` : "bytes");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  const site = `http://127.0.0.1:${server.address().port}`;
  const read = (path) =>
    repoAt(`${site}/api/v3`).readAttachment(site + path, {
      maxBytes: 9,
      signal: AbortSignal.timeout(20_000),
    });

  expect(String(await read("/user-attachments/assets/0a"))).toBe("bytes");
  await expect(read("/settings")).rejects.toThrow("not uploaded");
  expect(calls).toEqual([
    ["/api/v3/markdown", "Bearer secret"],
    ["/user-attachments/assets/0a", undefined],
  ]);
});
