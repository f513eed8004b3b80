export { createGitea, createGiteaSetup } from "@checkweigh/gitea";
export { createGitHub, webUrlOf as gitHubWebUrl } from "@checkweigh/github";
export { connectForge, connectionOf } from "./connect";
