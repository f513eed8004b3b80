export { removeAll } from "./disk/files";
export { guardDisk, readDiskTrouble } from "./disk/space";
export { createSpawner } from "./process/spawner";
export { createWorkspace, type WorkspaceOptions } from "./workspace";
