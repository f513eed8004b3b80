import type { ForgeKind } from "@checkweigh/engine";

// The engine has these too, but only its types may reach the browser.
const NAMES: Record<ForgeKind, string> = { github: "GitHub", gitea: "Gitea" };

export function forgeName(kind: ForgeKind | null): string {
  return kind ? NAMES[kind] : "the forge";
}
