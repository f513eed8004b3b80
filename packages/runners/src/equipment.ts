import { mkdir, writeFile } from "node:fs/promises";
import { basename, join } from "node:path";
import type { RunRequest } from "@checkweigh/engine";
import type { Host } from "./launch/launcher";
import { withScratch, type Scratch } from "./launch/scratch";
import { openMcpServers, type McpCommand } from "./mcp/servers";
import { describeSurroundings } from "./surroundings";

/** What an agent of any kind is given for one run, besides its workspace. */
export interface Equipment {
  scratch: Scratch;
  /** The request's, which now tells of its sandbox, and where its files are. */
  prompt: string;
  filesFolder: string;
  mcpServers: McpCommand[];
  /** What its sandbox must show for these. */
  readPaths: string[];
}

export function withEquipment<T>(
  host: Host,
  request: RunRequest,
  use: (equipment: Equipment) => Promise<T>,
): Promise<T> {
  return withScratch(host.stateDir, async (scratch) => {
    const filesFolder = join(scratch.root, "files");
    const files = Object.entries(request.files ?? {});
    await mkdir(filesFolder);
    await Promise.all(files.map(([name, content]) => writeFile(join(filesFolder, basename(name)), content)));
    const where = files.length > 0 ? `The files beside the workspace are in ${filesFolder}` : "";
    const mcp = await openMcpServers(host, scratch, request);
    return use({
      scratch,
      prompt: [request.prompt, describeSurroundings(host, request), where].filter(Boolean).join("\n\n"),
      filesFolder,
      mcpServers: mcp.commands,
      readPaths: [filesFolder, mcp.folder],
    }).finally(mcp.close);
  });
}
