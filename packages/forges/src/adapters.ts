import type { ForgeAdapter, ForgeKind } from "@checkweigh/engine";
import { giteaAdapter } from "@checkweigh/gitea";
import { gitHubAdapter } from "@checkweigh/github";

export const ADAPTERS: Record<ForgeKind, ForgeAdapter> = { github: gitHubAdapter, gitea: giteaAdapter };
