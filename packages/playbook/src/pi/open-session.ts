import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { ValidationError } from "../script/playbook-error";
import type { Setting } from "../session/run";
import { model } from "./model-stream";
import { loadPi, type PiSession } from "./sdk";

const piTools = ["read", "bash", "edit", "write", "grep", "find", "ls"];

/** A pi session that holds the given extensions and nothing of the user's own pi set-up. */
export async function openSession({ options, cwd }: Setting, agentDir: string): Promise<PiSession> {
  // Absolute paths only: pi would download a source such as `npm:name`.
  const paths = (options.extensions ?? []).map((path) => resolve(path));
  const missing = paths.filter((path) => !existsSync(path));
  if (missing.length > 0)
    throw new ValidationError(missing.map((path) => `The extension ${path} does not exist.`));

  const pi = await loadPi(options.resolvePiFrom);
  pi.initTheme("dark");
  const settingsManager = pi.SettingsManager.inMemory({
    retry: { enabled: false },
    compaction: { enabled: false },
    enableInstallTelemetry: false,
  });
  const resourceLoader = new pi.DefaultResourceLoader({
    cwd,
    agentDir,
    settingsManager,
    additionalExtensionPaths: paths,
    noExtensions: true,
    noSkills: true,
    noPromptTemplates: true,
    noThemes: true,
    noContextFiles: true,
  });
  await resourceLoader.reload();
  const { extensions, errors } = resourceLoader.getExtensions();
  if (errors.length > 0) throw new ValidationError(errors.map(({ path, error }) => `${path}: ${error}`));

  // A mock keeps the schema of the tool that it stands for, so only new names need a definition.
  const supplied = Object.keys({ ...options.tools, ...options.mockTools });
  const customTools = supplied
    .filter((name) => !piTools.includes(name) && !extensions.some(({ tools }) => tools.has(name)))
    .map((name) => ({
      name,
      label: name,
      description: name,
      parameters: { type: "object", properties: {} },
    }));

  const authStorage = pi.AuthStorage.inMemory();
  authStorage.setRuntimeApiKey(model.provider, "dummy");
  const sessionManager = options.sessionFile
    ? pi.SessionManager.open(resolve(options.sessionFile), undefined, cwd)
    : pi.SessionManager.inMemory(cwd);
  const { session } = await pi.createAgentSession({
    cwd,
    agentDir,
    model,
    authStorage,
    resourceLoader,
    settingsManager,
    sessionManager,
    customTools,
  });
  session.setActiveToolsByName([
    ...new Set([...session.getActiveToolNames(), ...supplied, ...(options.realTools ?? [])]),
  ]);
  return session;
}
