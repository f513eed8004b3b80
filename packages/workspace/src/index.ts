export { createSpawner } from "./process/spawner";
export { createWorkspace, type WorkspaceOptions } from "./workspace";
