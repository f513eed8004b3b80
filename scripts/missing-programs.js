import { tsImport } from "tsx/esm/api";

/**
 * What the demo needs and this machine lacks, so that a person can install it during the build and not after.
 * @param {string[]} args The demo's.
 * @param {(name: string) => Promise<unknown>} [find] Resolves to something if the program is there.
 * @returns {Promise<{ message: string, isFatal: boolean }[]>}
 */
export async function missingPrograms(args, find = findProgram) {
  const installs = (title) => `${title} is not installed. Checkweigh tries to install it after the build.`;
  const wanted = [
    { name: "git", isFatal: true, message: "git is not on PATH. Install it, and start again." },
    process.platform === "linux" &&
      !args.includes("--no-sandbox") && {
        name: "bwrap",
        message:
          "bubblewrap is not installed, so the demo's agents will run with no sandbox, and `checkweigh start` will refuse to. Install it: sudo apt install bubblewrap",
      },
    { name: "postgres", message: installs("Postgres") },
    { name: "temporal", message: installs("Temporal") },
  ].filter(Boolean);
  const found = await Promise.all(wanted.map(({ name }) => find(name)));
  return wanted
    .filter((_, index) => !found[index])
    .map(({ message, isFatal = false }) => ({ message, isFatal }));
}

let loading;

/** Looks where the product itself does. */
async function findProgram(name) {
  loading ??= tsImport("@checkweigh/supervisor", import.meta.url);
  const { executables, installedPostgres, installedTemporal } = await loading;
  if (name === "postgres") return installedPostgres(undefined);
  if (name === "temporal") return installedTemporal();
  return executables(name)[0] ?? (name === "bwrap" && executables(name, ["/usr/bin"])[0]);
}
