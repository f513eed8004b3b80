import { once } from "node:events";
import { createServer } from "node:http";
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { createSite, PATIENTLY, sleeper } from "../../fixtures/site.js";

let site;
beforeEach(() => void (site = createSite()));
afterEach(() => site.remove());

async function serve() {
  const hits = [];
  const server = createServer(({ headers }, response) => (hits.push(headers.host), response.end("hello\n")));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { hits, port: server.address().port };
}

/** Asks for a page: plainly through the proxy, through a tunnel, or directly. Prints the status, or the error's code. */
const GET = `
const [how, host] = process.argv.slice(2);
const { hostname, port } = new URL(how === "direct" ? "http://" + host : process.env.http_proxy);
const [method, path] = { plain: ["GET", "http://" + host], tunnel: ["CONNECT", host], direct: ["GET", "/"] }[how];
require("http")
  .request({ hostname, port, method, path }, (reply) => console.log(reply.resume().statusCode))
  .on("connect", ({ statusCode }, socket) => {
    if (statusCode !== 200) return console.log(statusCode), socket.destroy();
    socket.once("data", (data) => (console.log(String(data).split(" ")[1]), socket.destroy()));
    socket.write("GET / HTTP/1.1\\r\\nHost: " + host + "\\r\\n\\r\\n");
  })
  .on("error", ({ code }) => console.log(code))
  .end();`;

describe.runIf(process.platform === "linux")("a sealed program", () => {
  const resolve = async () => ["127.0.0.1"];

  it("reaches the allowed host and no other, by any way, and its failure names what was refused", async () => {
    const { hits, port } = await serve();
    const [listed, unlisted, other] = ["listed", "unlisted", "other"].map((name) => `${name}.test:${port}`);
    const get = site.write("get.cjs", GET);
    const asks = [listed, unlisted, other, `127.0.0.1:${port}`].flatMap((host) => [
      `plain ${host}`,
      `tunnel ${host}`,
    ]);
    const command = [...asks, `direct 127.0.0.1:${port}`].map((ask) => `node ${get} ${ask}`).join("; ");
    const { output, cause } = await site
      .runners({}, { resolve, privateHosts: [listed, other] })
      .script(`${command}; exit 3`, site.request({ allowedHosts: [listed, unlisted] }));

    expect(output.split("\n").slice(0, 9)).toEqual(["200", "200", ...Array(6).fill("403"), "ECONNREFUSED"]);
    expect(hits).toEqual([listed, listed]);
    expect(cause).toBe(
      `Exited with code 3. The sandbox refused it ${unlisted}, ${other}, 127.0.0.1:${port}; see network.allow.`,
    );
    expect(site.entries.filter(({ kind }) => kind === "notice").map(({ text }) => text)).toEqual([
      expect.stringContaining("its address is private"),
      expect.stringContaining("not in network.allow"),
      expect.stringContaining("not in network.allow"),
    ]);
  });

  it("is sealed where the server says so, gets its runner's hosts and its prompt, and never runs unsealed", async () => {
    const { port } = await serve();
    const get = site.write("get.cjs", GET);
    const command = `head -n 1; node ${get} plain model.test:${port}; node ${get} direct 127.0.0.1:${port}`;
    const hosts = [`model.test:${port}`];
    const run = (host) =>
      site
        .runners({ command, hosts }, { resolve, alwaysSeals: true, privateHosts: hosts, ...host })
        .run("agent", site.request());

    expect(await run({})).toMatchObject({ status: "finished", text: "Fix the bug.\n200\nECONNREFUSED" });
    expect(await run({ sandbox: false })).toMatchObject({
      status: "failed",
      message: expect.stringContaining("needs the sandbox"),
    });
  });

  it("has a service of its own on the same port as its neighbours, which ends with it", async () => {
    const lingering = sleeper();
    const get = site.write("get.cjs", GET);
    const server =
      'require("http").createServer((_, reply) => reply.writeHead(process.env.STATUS).end()).listen(5432, "127.0.0.1")';
    const ask = `node ${get} direct 127.0.0.1:5432`;
    const services = [{ run: `${lingering.command} & node -e '${server}'`, ready: `${ask} | grep 20` }];
    const statuses = ["200", "201", "202"];
    const results = await Promise.all(
      statuses.map((STATUS) =>
        site.runners().script(ask, site.request({ allowedHosts: [], services, env: { STATUS } })),
      ),
    );
    expect(results.map(({ output }) => output)).toEqual(statuses);
    await expect.poll(lingering.count, PATIENTLY).toBe(0);
  });
});

it("fails a test whose service fails, with its log, and still runs an agent", async () => {
  const request = site.request({ services: [{ run: "echo no such database; exit 1", ready: "false" }] });
  const runners = site.runners({ command: "echo ran" });
  expect(await runners.script("echo ran", request)).toMatchObject({
    passed: false,
    output: expect.stringMatching(/^no such database\nThis service failed.*exit 1\nExited with code 1\.$/),
  });
  expect(await runners.run("agent", request)).toMatchObject({
    status: "finished",
    text: expect.stringMatching(/ran$/),
  });
});

it("sets the repository's variables as text, but not those that would move an agent's key", async () => {
  const request = site.request({ env: { PLAIN: "$(id) 'a b'", ANTHROPIC_BASE_URL: "elsewhere" } });
  const command = 'echo "$PLAIN,$ANTHROPIC_BASE_URL"';
  const runners = site.runners({ command });
  expect((await runners.script(command, request)).output).toBe("$(id) 'a b',elsewhere");
  expect((await runners.run("agent", request)).text).toBe("$(id) 'a b',");
});

it.runIf(process.platform === "linux")(
  "ends a program that passes a limit, and names it, while its neighbour finishes",
  async () => {
    const resources = { memoryMb: 150, processes: 20, workspaceMb: 5 };
    const run = (command) => site.runners().script(command, site.request({ resources }));
    const results = await Promise.all([
      run(
        `(setsid node -e 'globalThis.kept = Buffer.alloc(200e6, 1); setTimeout(() => {}, 90e3)' &); sleep 90`,
      ),
      run("for n in $(seq 30); do sleep 90 & done; wait"),
      run('head -c 8000000 /dev/urandom > "$TMPDIR/big"; sleep 90'),
      run("sleep 1.5"),
    ]);
    expect(results.map(({ passed, cause }) => cause ?? passed)).toEqual([
      "Was stopped for having more than 150 MB of memory (limits.memoryMb).",
      "Was stopped for having more than 20 processes (limits.processes).",
      "Was stopped for having more than 5 MB of files (limits.workspaceMb).",
      true,
    ]);
  },
);

it("lets a program clear a folder that was left too large, but not fill it further", async () => {
  site.write("data/work trees/1/big", "x".repeat(3e6));
  const run = (command) => site.runners().script(command, site.request({ resources: { workspaceMb: 2 } }));
  expect((await run("cp big copy; sleep 90")).cause).toContain("limits.workspaceMb");
  expect((await run("sleep 1.5; rm big copy")).passed).toBe(true);
});

it.runIf(process.platform === "linux").each([
  ["/tmp", "workspaceMb"],
  ["/dev/shm", "memoryMb"],
])("counts the files in %s toward limits.%s", async (folder, limit) => {
  const request = site.request({ resources: { [limit]: 30 } });
  const { cause } = await site
    .runners()
    .script(`head -c 40000000 /dev/zero > ${folder}/big; sleep 20`, request);
  expect(cause).toContain(`limits.${limit}`);
});

it.runIf(process.platform === "linux")("tells an agent of its sandbox", async () => {
  const request = {
    allowedHosts: ["a.test"],
    resources: { memoryMb: 500 },
    env: { A: "1" },
    services: [{ run: "true", ready: "true" }],
  };
  const { text } = await site.runners({ command: "cat" }).run("agent", site.request(request));
  expect(text).toMatch(
    /Your sandbox:\n.*reach a\.test\..*\n.*started for you: true\n.*variables: A\n.*500 MB of memory/,
  );
});
