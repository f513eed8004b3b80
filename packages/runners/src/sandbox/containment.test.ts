import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { basename, join } from "node:path";
import { afterEach, beforeEach, describe, expect, it, onTestFinished } from "vitest";
import { createSite, PATIENTLY, sleeper } from "../../fixtures/site.js";
import { detectSandbox } from "./detect";

let site;
beforeEach(() => void (site = createSite()));
afterEach(() => site.remove());

const run = (command, options = {}, request = {}) =>
  site.runners({ command }, options).run("agent", site.request(request));

it("finds a working sandbox", async () => {
  expect(await detectSandbox()).toMatchObject({ available: true });
});

describe("an agent in the sandbox", () => {
  it("cannot read the keys that it can read without one", async () => {
    const paths = [
      ...[
        ".ssh/id_ed25519",
        ".config/gh/hosts.yml",
        ".git-credentials",
        ".netrc",
        ".npmrc",
        ".aws/credentials",
      ],
      ...[
        ".docker/config.json",
        ".gnupg/key",
        ".claude/.credentials.json",
        ".codex/auth.json",
        "dotfiles/kube/config",
      ],
    ].map((path) => `home/${path}`);
    paths.push("data/secret", "data/work trees/2/file", "data/runners/sessions/other", "signing.key");
    const files = paths.map((path) => site.write(path, "KEY\n"));
    symlinkSync("dotfiles/kube", join(site.home, ".kube"));
    const command =
      files.map((file) => `cat '${file}'; ln -sf '${file}' link; cat link`).join("; ") + "; true";
    const keysRead = async (sandbox) =>
      (await run(command, { sandbox, hiddenPaths: [files.at(-1)] })).text.match(/^KEY$/gm)?.length ?? 0;
    expect(await keysRead(false)).toBe(files.length * 2);
    expect(await keysRead(true)).toBe(0);
  });

  it("cannot read a key that the user saves anew while it runs", async () => {
    const file = site.write("home/.git-credentials", "old");
    const end = run(`echo ready; until [ -e go ]; do sleep 0.05; done; cat ${file}`);
    await expect.poll(site.transcript, PATIENTLY).toContain("ready");
    renameSync(site.write("home/next", "KEY"), file);
    site.write("data/work trees/1/go", "");
    expect(await end).toMatchObject({ status: "failed", message: expect.not.stringContaining("KEY") });
  });

  it("writes its worktree, cache, home and temporary folders, and nothing else", async () => {
    const mirror = join(site.data, "mirror");
    site.write("data/mirror/hooks/sample", "readable");
    site.write("home/project/file", "");
    const inTmp = `/tmp/${basename(site.root)}-planted`;
    const allowed = ["./a", `${site.place.cachePath}/a`, "$HOME/a", "$TMPDIR/a", inTmp];
    const denied = [
      site.root,
      site.home,
      `${site.home}/project`,
      site.data,
      `${mirror}/hooks`,
      "..",
      "$HOME/..",
    ].map((folder) => `${folder}/planted`);
    const tries = [...allowed, ...denied].map((path) => `touch "${path}" 2>/dev/null && echo '${path}'`);
    const place = { ...site.place, readPaths: [mirror] };
    const end = await run(`${tries.join("; ")}; cat ${mirror}/hooks/sample`, {}, { place });
    expect(end.text.split("\n")).toEqual([...allowed, "readable"]);
    expect(readdirSync(site.root, { recursive: true }).filter((path) => path.endsWith("planted"))).toEqual(
      [],
    );
    expect(existsSync(inTmp)).toBe(false);
  });

  it("does not fail for writing its worktree in a read-only role", async () => {
    const file = site.write("data/work trees/1/file", "before");
    const end = await run(
      `set -e; cat file; echo after > file; echo '{"ok":1}' > "$CHECKWEIGH_RESULT"`,
      {},
      { readOnly: true },
    );
    expect(end).toMatchObject({
      status: "finished",
      result: { ok: 1 },
      text: expect.stringContaining("before"),
    });
    expect(readFileSync(file, "utf8")).toBe("after\n");
  });

  it("reaches the network, but not the user's SSH agent", async () => {
    const socket = join(site.root, "agent.sock");
    const servers = [[socket], [0, "127.0.0.1"]].map((address) =>
      createServer((peer) => peer.end()).listen(...address),
    );
    onTestFinished(() => servers.forEach((server) => server.close()));
    await Promise.all(servers.map((server) => once(server, "listening")));
    const dial = (target) =>
      `node -e 'net.connect(${target}).on("connect", () => console.log("yes")).on("error", () => console.log("no"))'`;
    const command = `${dial(`${servers[1].address().port}, "127.0.0.1"`)}; ${dial(`"${socket}"`)}`;
    expect(await run(command, { env: { SSH_AUTH_SOCK: socket } })).toMatchObject({ text: "yes\nno" });
  });
});

describe.runIf(process.platform === "linux")("bubblewrap", () => {
  it("shows no other process and grants no capability", async () => {
    const [program, ...args] = sleeper().command.split(" ");
    const other = spawn(program, args, { env: { PATH: process.env.PATH, OTHER: "KEY" } });
    onTestFinished(() => void other.kill());
    const { text } = await run(
      "grep -l OTHER=KEY /proc/*/environ 2>/dev/null; grep CapEff /proc/self/status; ! test -w /proc/sys/kernel/core_pattern",
    );
    expect(text).toMatch(/^CapEff:\s0+$/);
  });

  it("finds an old script in a crowded folder whose entries come and go", async () => {
    const script = site.write("home/old/agent.sh", "#!/bin/sh\necho found");
    for (let index = 0; index < 2000; index++) mkdirSync(join(site.home, `crowd-${index}`));
    let turn = 0;
    const churn = setInterval(() => {
      rmSync(join(site.home, `passing-${turn}`), { force: true });
      site.write(`home/passing-${++turn}`, "");
    }, 5);
    try {
      for (let round = 0; round < 3; round++) expect(await run(script)).toMatchObject({ text: "found" });
    } finally {
      clearInterval(churn);
    }
  });

  it("runs a failing program once, whatever the sandbox warns of", async () => {
    site.write(
      "bin/bwrap",
      `#!/bin/sh\necho 'warning: setlocale' >&2; PATH='${process.env.PATH}' exec bwrap "$@"`,
    );
    const end = await run("echo ran >> runs; exit 3", { env: { PATH: `${site.root}/bin:/usr/bin:/bin` } });
    expect(end).toMatchObject({ status: "failed", message: expect.stringContaining("code 3") });
    expect(readFileSync(join(site.place.path, "runs"), "utf8")).toBe("ran\n");
  });

  it("runs nothing if the sandbox cannot start, and says why", async () => {
    site.write("bin/bwrap", "#!/bin/sh\necho 'bwrap: No permissions to create a new namespace' >&2; exit 1");
    const end = await run("touch ran", { env: { PATH: `${site.root}/bin:/usr/bin:/bin` } });
    expect(end).toMatchObject({
      status: "failed",
      message: "Could not be started: bwrap: No permissions to create a new namespace",
    });
    expect(readdirSync(site.place.path)).toEqual([]);
  });
});

it.each([true, false])("passes only allowed variables (sandbox: %s)", async (sandbox) => {
  const never = [
    "GITHUB_TOKEN",
    "GITEA_TOKEN",
    "GH_TOKEN",
    "DATABASE_URL",
    "CHECKWEIGH_SECRET",
    "SSH_AUTH_SOCK",
    "TEMPORAL_ADDRESS",
  ];
  const passed = ["HTTPS_PROXY", "SSL_CERT_FILE", "AGENT_API_KEY"];
  const withheld = [...never, "ANTHROPIC_API_KEY", "UNLISTED"];
  const env = Object.fromEntries([...passed, ...withheld].map((name) => [name, `value of ${name}`]));
  const definition = {
    command: "env",
    env: { OWN: "1", GH_TOKEN: "x" },
    passEnv: ["AGENT_API_KEY", ...never],
  };
  const { text } = await site.runners(definition, { sandbox, env }).run("agent", site.request());
  const seen = Object.fromEntries(text.split("\n").map((line) => line.split("=")));
  expect(withheld.filter((name) => name in seen)).toEqual([]);
  expect(seen).toMatchObject({
    OWN: "1",
    AGENT_API_KEY: "***",
    HTTPS_PROXY: env.HTTPS_PROXY,
    SSL_CERT_FILE: env.SSL_CERT_FILE,
  });
  expect(seen.HOME).not.toBe(site.home);
});
