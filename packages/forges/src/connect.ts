import {
  LiveSettings,
  type ForgeConnection,
  type Settings,
  type SettingsStore,
  type Variables,
} from "@checkweigh/engine";
import { ADAPTERS } from "./adapters";

/** The one forge that this server serves, and the settings that it follows. Set-up may choose it while the process runs. */
export function connectForge(env: Variables, store: SettingsStore): ForgeConnection & { live: LiveSettings } {
  const live = new LiveSettings(env, store);
  const settings = live.current;
  let held: { address: string; connection: ForgeConnection } | undefined;

  function connection(): ForgeConnection {
    const address = `${settings.forge} ${settings.GITEA_URL ?? settings.GITHUB_API_URL}`;
    if (held?.address !== address) held = { address, connection: ADAPTERS[settings.forge].connect(settings) };
    return held.connection;
  }

  const following = <Part extends keyof ForgeConnection>(part: Part): ForgeConnection[Part] =>
    new Proxy({} as ForgeConnection[Part], {
      get: (_, name): unknown => Reflect.get(connection()[part], name),
    });

  return {
    live,
    forge: following("forge"),
    setup: following("setup"),
    signIn: following("signIn"),
    webhooks: following("webhooks"),
  };
}

/** For a process with no database, whose variables say all. */
export function connectionOf(settings: Settings): ForgeConnection {
  return ADAPTERS[settings.forge].connect(settings);
}
