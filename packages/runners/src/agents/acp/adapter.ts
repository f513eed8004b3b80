import { inUse } from "../../gateway/stand-ins";
import { isRecord } from "../../output/result";
import { mayUseShell, withResultBlock, type Adapter, type Job } from "../adapter";
import { converse } from "./conversation";
import type { Preset, Setting } from "./presets";

/** Makes an adapter of an agent that speaks the Agent Client Protocol. */
export function acpAdapter(preset: Preset): Adapter {
  const { title, install, login, config, needs, settingsFile, loginHosts } = preset;
  return {
    ...{ title, install, login, config, needs },
    variables({ model }) {
      const endpoints = endpointsFor(preset, model);
      return {
        keys: endpoints.flatMap(({ keys }) => keys),
        others: endpoints.map(({ variable }) => variable),
      };
    },
    network: (hasLogin) => ({ endpoints: preset.endpoints, hosts: hasLogin ? loginHosts : [] }),
    // The protocol has no running count, so only the gateway can hold it to a cap.
    needsGateway: true,

    invoke(job) {
      const chosen = settingsFor(preset, job);
      const settings = chosen.reduce((all, one) => merged(all, one.settings ?? {}), {});
      const files = chosen.flatMap((one) => Object.entries(one.files ?? {}));
      if (settingsFile) files.push([settingsFile, settings]);
      const instructions = config ? "" : (job.request.guidance?.instructions ?? "");
      return {
        args: [...chosen.flatMap(({ args = [] }) => args), ...job.definition.args],
        prompt: [instructions, withResultBlock(job.request)].filter(Boolean).join("\n"),
        env: Object.fromEntries(chosen.flatMap(({ env = {} }) => Object.entries(env))),
        files: Object.fromEntries(files.map(([name, json]) => [name, JSON.stringify(json)])),
        hides: chosen.flatMap(({ hides = [] }) => hides),
      };
    },
    follow: (job, { prompt }, report) =>
      converse({ ...job, prompt, undercounts: preset.undercounts }, report),
  };
}

/** A model named as `provider/name` gets no other provider's key. */
function endpointsFor({ endpoints }: Preset, model: string | undefined): Preset["endpoints"] {
  const provider = /^([^/]+)\//.exec(model ?? "")?.[1];
  return endpoints.filter((endpoint) => !provider || !endpoint.provider || endpoint.provider === provider);
}

function settingsFor({ always, when = {}, endpoints }: Preset, job: Job): Setting[] {
  const values: Record<string, string | undefined> = {
    folder: job.folder,
    files: job.filesFolder,
    model: job.definition.model,
  };
  const chosen = [
    always,
    ...inUse(endpoints, job.env),
    job.definition.model && when.model,
    job.hasLogin && when.login,
    job.mcpServers.length > 0 && when.mcp,
    job.request.readOnly && when.readOnly,
    !mayUseShell(job) && when.noShell,
  ].filter(Boolean);
  return JSON.parse(JSON.stringify(chosen), (_name, value: unknown) =>
    typeof value === "string"
      ? value.replace(/\{(\w+)\}/g, (whole, name: string) => values[name] ?? whole)
      : value,
  ) as Setting[];
}

function merged(base: object, over: object): object {
  const result: Record<string, unknown> = { ...base };
  for (const [name, value] of Object.entries(over)) {
    const under = result[name];
    result[name] = isRecord(under) && isRecord(value) ? merged(under, value) : value;
  }
  return result;
}
