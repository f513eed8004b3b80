import type { ForgeAdapter } from "@checkweigh/engine";
import { gitHubAdapter } from "@checkweigh/github";

/** A server uses the first that its variables choose. GitHub is last, because any variables choose it. */
export const ADAPTERS: ForgeAdapter[] = [gitHubAdapter];
