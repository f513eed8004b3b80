import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { z } from "zod";
import type { Playbook } from "../script/playbook";
import type { RunOptions, SessionOptions } from "../session/options";
import { createTestSession } from "../session/session";

const STEP_TIMEOUT_MS = 300_000;

const Manifest = z.object({
  name: z.string(),
  pi: z.object({ extensions: z.array(z.string()).optional() }).optional(),
});

export interface InstallOptions {
  /** The folder that holds package.json. */
  packageDir: string;
  expect?: {
    /** Paths that the installed package must hold. */
    files?: string[];
    /** Specifiers that a new Node process must be able to import. */
    imports?: string[];
    /** Tools that its pi extensions must register. */
    tools?: string[];
  };
  /** A playbook to run against its installed pi extensions, with the options of that session. */
  smoke?: { playbook: Playbook } & RunOptions & Omit<SessionOptions, "extensions" | "resolvePiFrom">;
  /** The folder from which pi is looked up in node_modules. By default `packageDir`. */
  resolvePiFrom?: string;
}

/** Packs a package, installs the tarball in an empty folder and checks that copy. Returns the files that it holds. */
export async function verifySandboxInstall(options: InstallOptions): Promise<{ files: string[] }> {
  const packageDir = resolve(options.packageDir);
  const { name, pi } = await readManifest(packageDir);
  const { files: wanted = [], imports = [], tools = [] } = options.expect ?? {};
  const sandbox = await realpath(await mkdtemp(join(tmpdir(), "playbook-install-")));
  try {
    await install(packageDir, sandbox);
    const installed = join(sandbox, "node_modules", name);
    // Patterns are left to pi, which passes over a plain path that is missing without a word.
    const declared = (pi?.extensions ?? []).filter((path) => !/[*?]|^[!+-]/.test(path));
    const missing = [...wanted, ...declared].filter((path) => !existsSync(join(installed, path)));
    if (missing.length > 0)
      throw new Error(`The packed ${name} lacks ${missing.join(", ")}. Check "files" in its package.json.`);
    for (const specifier of imports) {
      const code = "await import(process.argv[1]); process.exit();";
      await step(
        `Importing ${specifier}`,
        process.execPath,
        ["--input-type=module", "-e", code, "--", specifier],
        sandbox,
      );
    }
    if (pi?.extensions || tools.length > 0 || options.smoke) await tryInPi(installed, options);
    const entries = await readdir(installed, { recursive: true, withFileTypes: true });
    return {
      files: entries
        .filter((entry) => entry.isFile())
        .map((file) => relative(installed, join(file.parentPath, file.name)))
        .sort(),
    };
  } finally {
    await rm(sandbox, { recursive: true, force: true });
  }
}

async function readManifest(packageDir: string): Promise<z.infer<typeof Manifest>> {
  const path = join(packageDir, "package.json");
  try {
    return Manifest.parse(JSON.parse(new TextDecoder().decode(await readFile(path))));
  } catch (cause) {
    throw new Error(`${path} is not the manifest of a named package. Check packageDir.`, { cause });
  }
}

async function install(packageDir: string, sandbox: string): Promise<void> {
  const quiet = ["--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"];
  await step("npm pack", "npm", ["pack", "--pack-destination", sandbox, ...quiet], packageDir);
  const tarballs = (await readdir(sandbox)).map((file) => join(sandbox, file));
  await writeFile(join(sandbox, "package.json"), '{ "private": true }\n');
  // Peers are the host's to supply: pi hands its own packages to an extension.
  const flags = ["--prefix", sandbox, "--ignore-scripts", "--legacy-peer-deps", ...quiet];
  await step("npm install", "npm", ["install", ...flags, ...tarballs], sandbox);
}

async function tryInPi(
  installed: string,
  { packageDir, expect, smoke, resolvePiFrom = packageDir }: InstallOptions,
): Promise<void> {
  const session = await createTestSession({ ...smoke, extensions: [installed], resolvePiFrom });
  try {
    const missing = (expect?.tools ?? []).filter((tool) => !session.extensionTools.includes(tool));
    if (missing.length > 0) {
      const found = session.extensionTools.join(", ") || "none";
      throw new Error(
        `The installed extensions do not register ${missing.join(", ")}. They register: ${found}.`,
      );
    }
    if (smoke) await session.run(smoke.playbook, smoke);
  } finally {
    await session.dispose();
  }
}

function step(what: string, program: string, args: string[], cwd: string): Promise<void> {
  return new Promise((done, failed) => {
    execFile(
      program,
      args,
      { cwd, timeout: STEP_TIMEOUT_MS, maxBuffer: Infinity },
      (error, _output, errors) =>
        error ? failed(new Error(`${what} failed:\n${errors.trim() || error.message}`)) : done(),
    );
  });
}
