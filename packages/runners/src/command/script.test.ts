import { afterEach, beforeEach, expect, it } from "vitest";
import { createSite } from "../../fixtures/site.js";

let site;
beforeEach(() => void (site = createSite()));
afterEach(() => site.remove());

it("gives a script its secrets and masks them, even when printed in pieces", async () => {
  const command =
    'printf npm_sec; sleep 0.1; echo ret_value; echo "$NPM_TOKEN" | base64; test ${#NPM_TOKEN} = 16';
  const result = await site
    .runners()
    .script(command, site.request({ secrets: { NPM_TOKEN: "npm_secret_value" } }));
  expect(result).toEqual({ command, passed: true, output: "***\n***=" });
  expect(site.transcript()).toBe("***\n***=");
});

it("gives a script none of a runner's keys", async () => {
  const runners = site.runners({ env: { OWN: "x" } }, { env: { ANTHROPIC_API_KEY: "provider-key" } });
  expect((await runners.script("env", site.request())).output).not.toMatch(/^(OWN|ANTHROPIC_API_KEY)=/m);
});

it("keeps the cache from one script to the next, but not the home", async () => {
  const runners = site.runners();
  await runners.script('mkdir "$npm_config_cache" && touch "$npm_config_cache/kept" ~/lost', site.request());
  expect(await runners.script('ls "$npm_config_cache" && ls ~', site.request())).toMatchObject({
    output: "kept",
  });
});

it("keeps the user's npm registry, without its credentials", async () => {
  const kept = "registry=https://mirror.example/";
  site.write(
    "home/.npmrc",
    `${kept}\r\n//mirror.example/:_authToken=KEY\r\n@a:registry=https://u:KEY@mirror.example/`,
  );
  expect(await site.runners().script("cat ~/.npmrc", site.request())).toMatchObject({ output: kept });
});

it("fails with both streams in order, as plain text", async () => {
  const result = await site
    .runners()
    .script("printf '\\033[31mone\\0\\r\\n'; echo two >&2; exit 1", site.request());
  expect(result).toMatchObject({ passed: false, output: "one\ntwo\nExited with code 1." });
});

it("bounds a flood of output, and keeps its end", async () => {
  const command = "seq 1000000; head -c 20000000 /dev/zero | tr '\\0' x; echo the end";
  const { passed, output } = await site.runners().script(command, site.request());
  expect(passed).toBe(true);
  expect(output).toMatch(/^x{1,8000}the end$/);
  expect(site.transcript().length).toBeLessThan(4_100_000);
  expect(site.entries.at(-1)).toMatchObject({ kind: "notice" });
});

it("keeps the first failure of a long output that fails, and its end", async () => {
  const command = "seq 5000; echo 'not ok 7 - refunds'; seq 500000; exit 1";
  const { output } = await site.runners().script(command, site.request());
  expect(output).toMatch(/not ok 7 - refunds[^]*500000\nExited with code 1\.$/);
  expect(output.length).toBeLessThanOrEqual(8000);
});
