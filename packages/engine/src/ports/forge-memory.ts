export const FORGE_NAMES = { github: "GitHub", gitea: "Gitea" } as const;
export type ForgeKind = keyof typeof FORGE_NAMES;

export interface ServedForge {
  kind: ForgeKind;
  /** A Gitea's root. Null for GitHub, whose address is GITHUB_API_URL at each start. */
  url: string | null;
  /** An admin chose it on the set-up screen, so the server's variables were not given for it. */
  isFromBrowser: boolean;
}

/** Ids, logins and numbers in a database mean something on one forge only. */
export interface ForgeMemory {
  servedForge(): Promise<ServedForge | null>;
  /** Does nothing if one is remembered already. */
  rememberForge(forge: ServedForge): Promise<void>;
}
