import { execFile } from "node:child_process";
import { promisify } from "node:util";
import type { Settings } from "@checkweigh/engine";
import { fetchOutbound } from "@checkweigh/outbound";
import { z } from "zod";
import { version } from "../../../../package.json";

export interface Versions {
  checkweigh: string;
  node: string;
  git: string;
  system: string;
  /** Null if it tells none, as github.com does not. */
  forge: string | null;
}

const Told = z.object({ version: z.string(), installed_version: z.string() }).partial();

export async function readVersions(settings: Settings, token: string): Promise<Versions> {
  const { stdout } = await promisify(execFile)("git", ["--version"]);
  return {
    checkweigh: version,
    node: process.versions.node,
    git: stdout.replace("git version", "").trim(),
    system: `${process.platform} ${process.arch}`,
    forge: await readForgeVersion(settings, token).catch(() => null),
  };
}

async function readForgeVersion(
  { GITEA_URL, GITHUB_API_URL }: Settings,
  token: string,
): Promise<string | null> {
  const reply = await fetchOutbound(GITEA_URL ? `${GITEA_URL}/api/v1/version` : `${GITHUB_API_URL}/meta`, {
    headers: { authorization: `Bearer ${token}`, "user-agent": "checkweigh" },
    redirect: "error",
    signal: AbortSignal.timeout(20_000),
  });
  const told = Told.parse(await reply.json());
  return told.version ?? told.installed_version ?? null;
}
