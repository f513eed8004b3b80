export { giteaAdapter } from "./adapter";
export { createGitea, type GiteaOptions } from "./gitea";
export { createGiteaSetup } from "./setup/setup";
