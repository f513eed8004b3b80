export { gitHubAdapter } from "./adapter";
export { createGitHub, type GitHubOptions } from "./github";
export { createGitHubSignIn } from "./setup/sign-in";
export { webUrlOf } from "./setup/web-url";
