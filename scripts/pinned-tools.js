// Agent CLIs are too large for `npm ci`, so the tests that need one install a pinned copy on demand.
import { execFile } from "node:child_process";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const toolsFolder = fileURLToPath(new URL("../.cache/tools", import.meta.url));
const platform = `${process.platform}-${process.arch}`;

// Install scripts never run, so a native executable is taken from its platform package.
const tools = {
  claude: {
    name: "@anthropic-ai/claude-code",
    version: "2.1.358",
    binary: (modules) => join(modules, `@anthropic-ai/claude-code-${platform}`, "claude"),
  },
  codex: {
    name: "@openai/codex",
    version: "0.177.3",
    binary: (modules) => {
      const vendor = join(modules, `@openai/codex-${platform}`, "vendor");
      return join(vendor, readdirSync(vendor)[0], "bin", "codex");
    },
  },
  pi: {
    name: "@mariozechner/pi-coding-agent",
    version: "0.73.1",
    binary: (modules) => join(modules, "@mariozechner/pi-coding-agent/dist/cli.js"),
  },
  gemini: {
    name: "@google/gemini-cli",
    version: "0.72.0",
    binary: (modules) => join(modules, "@google/gemini-cli/bundle/gemini.js"),
  },
  opencode: {
    name: "opencode-ai",
    version: "1.19.5",
    binary: (modules) => join(modules, `opencode-${platform}`, "bin/opencode"),
  },
};

const installs = new Map();

/**
 * Installs the pinned copy of a tool unless it is there, and returns the folder that holds its node_modules.
 * @param {keyof typeof tools} name
 * @returns {Promise<string>}
 */
export async function installPinned(name) {
  if (!Object.hasOwn(tools, name)) {
    throw new Error(`There is no pinned tool "${name}". Use one of: ${Object.keys(tools).join(", ")}.`);
  }
  if (!installs.has(name)) installs.set(name, install(tools[name], join(toolsFolder, name)));
  return installs.get(name);
}

/**
 * Returns the full path of a pinned tool's executable, installing the tool first if need be.
 * @param {keyof typeof tools} name
 * @returns {Promise<string>}
 */
export async function pinnedBinary(name) {
  const folder = await installPinned(name);
  return tools[name].binary(join(folder, "node_modules"));
}

// Each process installs beside the target and renames, so nobody sees half a copy and no lock can go stale.
async function install(tool, folder) {
  if (holds(folder, tool)) return folder;
  await mkdir(toolsFolder, { recursive: true });
  const staging = await mkdtemp(`${folder}-staging-`);
  try {
    await writeFile(join(staging, "package.json"), '{ "private": true }\n');
    const quiet = ["--no-audit", "--no-fund", "--no-update-notifier", "--loglevel=error"];
    const spec = `${tool.name}@${tool.version}`;
    await promisify(execFile)("npm", ["install", "--prefix", staging, "--ignore-scripts", ...quiet, spec], {
      cwd: staging,
    });
    if (existsSync(folder) && !holds(folder, tool)) await rm(folder, { recursive: true, force: true });
    await rename(staging, folder).catch((error) => {
      if (!holds(folder, tool)) throw error;
    });
    return folder;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}

function holds(folder, { name, version }) {
  const manifest = join(folder, "node_modules", name, "package.json");
  return existsSync(manifest) && JSON.parse(readFileSync(manifest, "utf8")).version === version;
}
