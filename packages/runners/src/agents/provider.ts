import { randomBytes } from "node:crypto";
import type { Variables } from "../launch/environment";
import { PROXY_URL } from "../network/bridge";
import type { Provider } from "../network/proxy";

/** A model's API, as one CLI is told of it. */
export interface Endpoint {
  /** The variables that may hold a key to it. */
  keys: string[];
  /** The variable that moves it, and where it is otherwise. */
  variable: string;
  url: string;
}

/** For a sealed run: the CLI's variables with each key and address swapped for the proxy's, which swaps them back. */
export function behindProxy(
  env: Variables,
  endpoints: Endpoint[],
): { env: Variables; providers: Provider[] } {
  const inside = { ...env };
  const providers = endpoints
    .filter(({ keys, variable }) => [...keys, variable].some((name) => env[name]))
    .map(({ keys, variable, url }, index): Provider => {
      const provider: Provider = { url: env[variable] ?? url, keys: {} };
      inside[variable] = `${PROXY_URL}/${index}`;
      for (const [name, key] of Object.entries(env).filter(([one]) => keys.includes(one))) {
        // A CLI tells a subscription's token from an API key by how it begins.
        const standIn = `${/^sk-ant-oat/.exec(key)?.[0] ?? "sk"}-stand-in-${randomBytes(8).toString("hex")}`;
        inside[name] = standIn;
        provider.keys[standIn] = key;
      }
      return provider;
    });
  return { env: inside, providers };
}
