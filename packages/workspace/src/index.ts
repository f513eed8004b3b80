export { createWorkspace, type WorkspaceOptions } from "./workspace";
