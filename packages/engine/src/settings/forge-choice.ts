import { FORGE_NAMES, type ServedForge } from "../ports/forge-memory";
import { GiteaUrl } from "./gitea";
import type { Variables } from "./settings";

export type ForgeAddress = Pick<ServedForge, "kind" | "url">;

export const GITHUB: ForgeAddress = { kind: "github", url: null };

/** Only an address names a forge. A token may lie in the environment for another program. */
export function forgeNamedBy({ GITEA_URL, GITHUB_API_URL }: Variables): ForgeAddress | null {
  if (GITEA_URL) return { kind: "gitea", url: GiteaUrl.parse(GITEA_URL) };
  return GITHUB_API_URL ? GITHUB : null;
}

export function isSameForge(one: ForgeAddress, other: ForgeAddress): boolean {
  return one.kind === other.kind && one.url === other.url;
}

export function describeForge({ kind, url }: ForgeAddress): string {
  return url ? `${FORGE_NAMES[kind]} at ${url}` : FORGE_NAMES[kind];
}

/** The variables as they hold for the forge that is served, with no credential that was given for another. */
export function variablesFor(served: ServedForge | null, env: Variables): Variables {
  if (!served) return env;
  const named = forgeNamedBy(env);
  const areForIt = named ? isSameForge(named, served) : served.kind === "github" || !served.isFromBrowser;
  const kept = Object.entries(env).filter(([name]) => areForIt || !/^(GITHUB|GITEA)_/.test(name));
  return { ...Object.fromEntries(kept), ...(served.url && { GITEA_URL: served.url }) };
}
