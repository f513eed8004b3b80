import { createVerify, generateKeyPairSync } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, expect, it } from "vitest";
import { checkGitHub } from "./check-github";

let reply, seen, url;
const server = createServer((request, response) => {
  seen = request;
  response.writeHead(reply[0]).end(typeof reply[1] === "string" ? reply[1] : JSON.stringify(reply[1]));
});
beforeAll(async () => {
  await once(server.listen(0, "127.0.0.1"), "listening");
  url = `http://127.0.0.1:${server.address().port}/api/v3`;
});
afterAll(() => server.close());

const check = (credential = { kind: "token", token: "t" }, repos = ["acme/app"]) =>
  checkGitHub({ GITHUB_API_URL: url, CHECKWEIGH_REPOS: repos, credential });

it.each([
  [401, { message: "Bad credentials" }, "refused GITHUB_TOKEN (Bad credentials)"],
  [404, { message: "Not Found" }, "no acme/app that GITHUB_TOKEN can see"],
  [403, { message: "SAML enforcement" }, "refused access to acme/app: SAML enforcement"],
  [200, { archived: true }, "archived"],
  [200, { has_issues: false }, "issues switched off"],
  [200, { permissions: { pull: true, push: false } }, "not push"],
  [200, "<html>", "not GitHub's REST API"],
])("refuses %i %j", async (status, body, message) => {
  reply = [status, body];
  await expect(check()).rejects.toThrow(message);
});

it.each([
  [200, { permissions: { pull: true, push: true } }],
  [200, { permissions: { pull: false, push: false } }],
  [403, { message: "API rate limit exceeded" }],
  [502, "<html>"],
])("goes on after %i %j", async (status, body) => {
  reply = [status, body];
  await expect(check()).resolves.toBeUndefined();
  expect(seen.url).toBe("/api/v3/repos/acme/app");
});

it("checks the token when no repository is named", async () => {
  reply = [401, {}];
  await expect(check(undefined, [])).rejects.toThrow("refused GITHUB_TOKEN");
});

it("asks for an App's installation, signed with its key", async () => {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  reply = [404, {}];
  const app = { kind: "app", id: "7", privateKey: privateKey.export({ type: "pkcs1", format: "pem" }) };
  await expect(check(app)).rejects.toThrow("not installed on acme/app");
  const [header, claims, signature] = seen.headers.authorization.slice("Bearer ".length).split(".");
  expect(createVerify("sha256").update(`${header}.${claims}`).verify(publicKey, signature, "base64url")).toBe(
    true,
  );
  await expect(check({ ...app, privateKey: "app.pem" })).rejects.toThrow("not a private key");
});
