import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { succeeded } from "../launch/describe-exit";
import { launch, type Host } from "../launch/launcher";
import { removeFolder, withScratch } from "../launch/scratch";

export type SandboxSupport =
  { available: true; kind: "bubblewrap" | "seatbelt" } | { available: false; reason: string };

const PROBE = "echo > allowed && ! cat ../hidden && ! echo > ../outside";

/** Runs a program in the real sandbox, and checks that it can write its workspace and nothing beside it. */
export async function detectSandbox(): Promise<SandboxSupport> {
  const folder = await mkdtemp(join(tmpdir(), "checkweigh-probe-"));
  try {
    const host: Host = {
      stateDir: join(folder, "state"),
      sandbox: true,
      hiddenPaths: [folder],
      env: process.env,
    };
    const place = { path: join(folder, "work"), cachePath: join(folder, "cache"), readPaths: [] };
    await Promise.all([mkdir(place.path), writeFile(join(folder, "hidden"), "")]);
    const ignore = () => undefined;
    const exit = await withScratch(host.stateDir, (scratch) =>
      launch(
        host,
        scratch,
        {
          place,
          timeLimitMs: 30_000,
          stallLimitMs: 30_000,
          signal: new AbortController().signal,
          onEntry: ignore,
        },
        { argv: ["/bin/sh", "-c", PROBE], env: {}, input: "", readOnly: false, onStdout: ignore },
      ),
    );
    if (succeeded(exit))
      return { available: true, kind: process.platform === "darwin" ? "seatbelt" : "bubblewrap" };
    const reason =
      exit.kind === "notStarted" ? exit.reason : "The sandbox started, but did not confine a test program.";
    const advice = reason.startsWith("bwrap:")
      ? " (bubblewrap needs user namespaces: see docs/reference/sandbox.md)"
      : "";
    return { available: false, reason: reason + advice };
  } finally {
    await removeFolder(folder);
  }
}
