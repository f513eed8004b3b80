import { LiveSettings, type ForgeConnection, type SettingsStore, type Variables } from "@checkweigh/engine";
import { ADAPTERS } from "./adapters";

/** The one forge that this server serves, and the settings that it follows. */
export function connectForge(
  env: Variables,
  store: SettingsStore,
  adapters = ADAPTERS,
): ForgeConnection & { live: LiveSettings } {
  const adapter = adapters.find((one) => one.isChosenBy(env));
  if (!adapter) throw new Error("The server's variables choose no forge.");
  const live = new LiveSettings(env, store, adapter.credentialIn?.(env));
  return { ...adapter.connect(live.current, env), live };
}
