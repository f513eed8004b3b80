import { randomBytes } from "node:crypto";
import type { Variables } from "../launch/environment";

/** A model's API, as one CLI is told of it. */
export interface Endpoint {
  /** The variables that may hold a key to it. */
  keys: string[];
  /** The variable that moves it, and where it is otherwise. */
  variable: string;
  url: string;
  /** What this CLI needs after the address, where others add it themselves. */
  suffix?: string;
}

/** A model's API, which the program calls at `/ID/` on the gateway, with a stand-in for its key. */
export interface Provider {
  id: string;
  url: string;
  /** Each key, by its stand-in. */
  keys: Record<string, string>;
}

export function inUse<One extends Endpoint>(endpoints: One[], env: Variables): One[] {
  return endpoints.filter(({ keys, variable }) => [...keys, variable].some((name) => env[name]));
}

/** The CLI's variables with each key and address swapped for the gateway's, which swaps them back. */
export function withStandIns(
  env: Variables,
  endpoints: Endpoint[],
  gatewayUrl: string,
): { env: Variables; providers: Provider[] } {
  const inside = { ...env };
  const random = () => randomBytes(8).toString("hex");
  const providers = inUse(endpoints, env).map(({ keys, variable, url, suffix = "" }): Provider => {
    const provider: Provider = { id: random(), url: env[variable] || url, keys: {} };
    inside[variable] = `${gatewayUrl}/${provider.id}${suffix}`;
    for (const [name, key] of Object.entries(env).filter(([one, value]) => value && keys.includes(one))) {
      // A CLI tells a subscription's token from an API key by how it begins.
      const standIn = `${/^sk-ant-oat/.exec(key)?.[0] ?? "sk"}-stand-in-${random()}`;
      inside[name] = standIn;
      provider.keys[standIn] = key;
    }
    return provider;
  });
  return { env: inside, providers };
}
