// An entry of its own, because Temporal bundles a workflow's imports into a sandbox. Import only types from outside
// this folder, and change the order of a loop's calls only as apps/worker/README.md says.
export type { WakeUp } from "./host";
export { runItemLoop, type ItemHost, type StartedRuns, type StepToRun } from "./item";
export { runRepoLoop, type RepoHost } from "./repo";
