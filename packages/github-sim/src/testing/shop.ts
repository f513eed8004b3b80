import { sign } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import type { Json, RestReply } from "../client";
import { git } from "../git/process";
import type { Files } from "../repos/commits";
import { startGitHubSim, type GitHubSim, type SimOptions } from "../simulator";
import type { App } from "../state/records";

export const SHOP = "acme/shop";

export interface Shop {
  sim: GitHubSim;
  dir: string;
  /** `line` is a method and a path below the repository, such as `GET /issues`. */
  call(line: string, body?: unknown, token?: string): Promise<RestReply>;
  get(path: string): Promise<Json>;
  /** The `repository` of a query for `fields`. */
  query(fields: string, token?: string): Promise<Json>;
  mutate(name: string, input: object, fields?: string, token?: string): Promise<Json>;
  openPull(branch: string, files: Files, fields?: object): Promise<Json>;
  /** Clones the repository, and returns a function that runs git there. */
  clone(token?: string): Promise<(...args: string[]) => Promise<string>>;
}

export function tempDir(): string {
  const dir = mkdtempSync(join(tmpdir(), "github-sim-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

/** This package's own test fixture: a simulator with one repository, which ends with the test. */
export async function openShop({
  files,
  dir = tempDir(),
  ...options
}: Partial<SimOptions> & { files?: Files } = {}): Promise<Shop> {
  const sim = await startGitHubSim({ dir, ...options });
  onTestFinished(() => sim.close());
  if (!sim.hasRepo(SHOP)) sim.createRepo({ name: SHOP, files });
  const call: Shop["call"] = (line, body, token) => {
    const [method = "", path = ""] = line.split(" ");
    return sim.as(token).rest(method, `/repos/${SHOP}${path}`, body);
  };
  return {
    sim,
    dir,
    call,
    get: async (path) => (await call(`GET ${path}`)).body,
    query: async (fields, token) =>
      (await sim.as(token).graphql(`{ repository(owner: "acme", name: "shop") { ${fields} } }`)).repository,
    async mutate(name, input, fields = "clientMutationId", token = sim.token) {
      const type = `${name.charAt(0).toUpperCase()}${name.slice(1)}Input!`;
      return (
        await sim
          .as(token)
          .graphql(`mutation ($input: ${type}) { ${name}(input: $input) { ${fields} } }`, { input })
      )[name];
    },
    async openPull(branch, changes, fields) {
      sim.commit(SHOP, { branch, files: changes });
      return (await call("POST /pulls", { title: branch, head: branch, base: "main", ...fields })).body;
    },
    async clone(token) {
      const cwd = tempDir();
      const run = async (...args: string[]) =>
        String(
          await git([
            "-C",
            cwd,
            "-c",
            "user.name=maintainer",
            "-c",
            "user.email=maintainer@example.com",
            ...args,
          ]),
        ).trim();
      await run("clone", sim.cloneUrl(SHOP, token), ".");
      return run;
    },
  };
}

export function jwtFor({ id, privateKey }: Pick<App, "id" | "privateKey">, lifetimeSeconds = 300): string {
  const now = Math.floor(Date.now() / 1000);
  const parts = [
    { alg: "RS256", typ: "JWT" },
    { iss: id, iat: now - 60, exp: now + lifetimeSeconds },
  ];
  const unsigned = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  return `${unsigned}.${sign("RSA-SHA256", Buffer.from(unsigned), privateKey).toString("base64url")}`;
}

export async function installationToken(sim: GitHubSim): Promise<string> {
  const app = sim.as(jwtFor(sim.app()));
  const { body } = await app.rest("GET", `/repos/${SHOP}/installation`);
  return (await app.rest("POST", `/app/installations/${body.id}/access_tokens`)).body.token;
}

export async function receiveWebhooks(
  sim: GitHubSim,
  secret: string,
): Promise<{ headers: IncomingHttpHeaders; body: string }[]> {
  const received: { headers: IncomingHttpHeaders; body: string }[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      received.push({ headers: request.headers, body });
      response.end();
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  sim.setWebhook({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, secret });
  return received;
}
