import { existsSync } from "node:fs";
import { delimiter, dirname } from "node:path";
import { installPinned } from "./pinned-tools.js";
import { run } from "./run.js";

/**
 * Installs the programs that tests run, and puts them on PATH. One that cannot be had gets a line saying what
 * to do, and the tests that do not need it still run.
 * @param {{ long: boolean }} set Only the long tests need Gitea.
 * @returns {Promise<void>}
 */
export async function installTestPrograms({ long }) {
  const { tsImport } = await import("tsx/esm/api");
  const { chromium } = await import("@playwright/test");
  const supervisor = await tsImport("@checkweigh/supervisor", import.meta.url);
  const { aptInstallers, condaFolders, condaInstallers, executables, findOrInstall } = supervisor;
  const progress = { report: console.error };

  const bubblewrap = {
    title: "bubblewrap",
    find: async () => executables("bwrap")[0] ?? executables("bwrap", condaFolders("bubblewrap"))[0],
    installers: [...aptInstallers("bubblewrap"), ...condaInstallers("bubblewrap")],
    advice: "Run `sudo apt-get install bubblewrap`.",
  };
  const gitLfs = {
    title: "git-lfs",
    find: async () => executables("git-lfs")[0] ?? executables("git-lfs", condaFolders("git-lfs"))[0],
    installers: [...aptInstallers("git-lfs"), ...condaInstallers("git-lfs")],
    advice: "Run `sudo apt-get install git-lfs` or `brew install git-lfs`.",
  };
  const browser = {
    title: "Chromium",
    find: async () => executables("chromium")[0] ?? [chromium.executablePath()].find(existsSync),
    installers: [
      ...aptInstallers("chromium"),
      { name: "Playwright", install: () => run("playwright", ["install", "chromium"]) },
    ],
    advice: "Run `sudo apt-get install chromium` or `npx playwright install --with-deps chromium`.",
  };
  const addToPath = (program) => (process.env.PATH += delimiter + dirname(program));

  const results = await Promise.allSettled([
    supervisor.findPostgres(progress),
    supervisor.findTemporal(progress).then(addToPath),
    process.platform === "linux" && findOrInstall(bubblewrap, progress).then(addToPath),
    findOrInstall(gitLfs, progress).then(addToPath),
    findOrInstall(browser, progress),
    long && tsImport("../test/gitea/program.ts", import.meta.url).then(({ findGitea }) => findGitea()),
    ...["claude", "codex", "pi", "gemini", "opencode"].map(installPinned),
  ]);
  for (const { reason } of results) if (reason) console.error(reason.message);
}
