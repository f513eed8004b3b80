export { webUrlOf as gitHubWebUrl } from "@checkweigh/github";
export { connectForge } from "./connect";
