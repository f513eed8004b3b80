import { z } from "zod";
import { list, Text } from "./schema-parts";

/** What each name in `network.allow` stands for. */
const PRESETS: Record<string, string[]> = {
  npm: ["registry.npmjs.org", "registry.yarnpkg.com"],
  pypi: ["pypi.org", "files.pythonhosted.org"],
  cargo: ["crates.io", "index.crates.io", "static.crates.io"],
  go: ["proxy.golang.org", "sum.golang.org"],
  rubygems: ["rubygems.org", "index.rubygems.org"],
  maven: ["repo.maven.apache.org", "repo1.maven.org", "plugins.gradle.org", "plugins-artifacts.gradle.org"],
  nuget: ["api.nuget.org"],
};

/** Other names by which people know those. */
const ALSO_CALLED = new Map(
  Object.entries({
    yarn: "npm",
    pnpm: "npm",
    pip: "pypi",
    crates: "cargo",
    gem: "rubygems",
    gradle: "maven",
  }),
);

export const REGISTRIES = Object.keys(PRESETS);

/** A name, which may begin with `*.`, or an address, and then perhaps a port. */
export const HOST_PATTERN = /^(?:(?:\*\.)?[a-z\d-]+(?:\.[a-z\d-]+)*|\[[a-f\d:]+\])(?::\d{1,5})?$/i;

const Host = Text.max(260).regex(
  HOST_PATTERN,
  `must be a host such as example.com, *.example.com or example.com:8443, or one of ${Object.keys(PRESETS).join(", ")}`,
);

export const Network = z
  .strictObject({ allow: list(Host, `Hosts, and the registries ${Object.keys(PRESETS).join(", ")}.`) })
  .nullable()
  .default(null)
  .describe("Seals the sandbox: programs reach only these hosts, and an agent its model.");

export function allowedHosts({ allow }: { allow: string[] }): string[] {
  return allow
    .map((host) => host.toLowerCase())
    .map((host) => ALSO_CALLED.get(host) ?? host)
    .flatMap((host) => (Object.hasOwn(PRESETS, host) && PRESETS[host]) || host);
}

const VARIABLE = /^(?!CHECKWEIGH_|(?:HOME|TMPDIR|PATH)$)[A-Za-z_]\w*$/;

export const Env = z
  .record(
    z.string().regex(VARIABLE),
    z
      .string()
      .max(10_000)
      .regex(/^[^\0]*$/, "cannot hold a NUL"),
    {
      error: (issue) =>
        issue.code === "invalid_key"
          ? "is no name that can be set. Use letters, digits and _, and not HOME, TMPDIR, PATH or CHECKWEIGH_*"
          : undefined,
    },
  )
  .default({})
  .describe("Variables for set-up, formatters, services, tests and agents. Not for secrets.");

export const Services = z
  .array(
    z.strictObject({
      run: Text.describe("A shell command that starts the service, and may stay in the foreground."),
      ready: Text.describe("A shell command that succeeds once the service can be used."),
    }),
  )
  .max(10)
  .default([])
  .describe("Programs that run beside each test command and each implementing agent, in its sandbox.");
