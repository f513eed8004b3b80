import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { execa } from "execa";
import {
  brewInstallers,
  cacheDir,
  condaFolders,
  condaInstallers,
  findOrInstall,
  type Progress,
} from "../programs/install";
import { entries, executables, pathFolders } from "../programs/search";

const condaPackage = "temporalio-cli";
const downloadDir = (): string => join(cacheDir(), "temporal-download");

/** The path of Temporal's CLI, which holds the server and its UI. */
export function findTemporal(progress: Progress = {}): Promise<string> {
  const wanted = {
    title: "Temporal",
    find: installed,
    installers: [
      ...condaInstallers(condaPackage),
      { name: "its SDK's download", install: download },
      ...brewInstallers("temporal"),
    ],
    advice: "Run `brew install temporal`, put Temporal's CLI on PATH, or set TEMPORAL_ADDRESS.",
  };
  return findOrInstall(wanted, progress);
}

export async function installed(): Promise<string | undefined> {
  const folders = [...pathFolders(), "/opt/homebrew/bin", "/usr/local/bin", ...condaFolders(condaPackage)];
  const downloads = entries(downloadDir(), /^temporal(?!.*\.downloading$)/).map((path) => basename(path));
  const downloaded = downloads.flatMap((name) => executables(name, [downloadDir()]));
  for (const path of [...executables("temporal", folders), ...downloaded]) {
    const { stdout } = await execa(path, ["--version"], {
      reject: false,
      env: { TEMPORAL_VERSION_CHECK_DISABLED: "1" },
    });
    if (stdout?.includes("Server")) return path;
  }
  return undefined;
}

/** The SDK downloads the CLI only as part of starting a server. */
async function download(): Promise<void> {
  mkdirSync(downloadDir(), { recursive: true });
  const { TestWorkflowEnvironment } = await import("@temporalio/testing");
  const environment = await TestWorkflowEnvironment.createLocal({
    server: {
      ip: "127.0.0.1",
      executable: { type: "cached-download", downloadDir: downloadDir() },
      extraArgs: ["--dynamic-config-value", "frontend.enableServerVersionCheck=false"],
    },
  });
  await environment.teardown();
}
