import type { Auth } from "@checkweigh/api";
import type { ForgeKind, Settings } from "@checkweigh/engine";

export type Handler = (request: Request) => Promise<Response>;

export interface Wiring {
  settings: Settings;
  /** Null until one is chosen. */
  forge(): Promise<ForgeKind | null>;
  auth: Auth;
  trpc: Handler;
  v1: Handler;
  webhook: Handler;
  health: Handler;
  metrics: Handler;
}

// Next bundles pages and routes apart. Both reach the server through this, so its code is in memory once.
const shared = globalThis as { checkweighWire?: () => Wiring; checkweighWiring?: Wiring };

export function provideWiring(wire: () => Wiring): void {
  shared.checkweighWire = wire;
}

/** Made at the first request. */
export function wiring(): Wiring {
  if (!shared.checkweighWire)
    throw new Error("The web app was asked to serve before it had been registered.");
  return (shared.checkweighWiring ??= shared.checkweighWire());
}
