export { createRunners, type LocalRunners, type RunnersOptions } from "./runners";
export { detectSandbox, type SandboxSupport } from "./sandbox/detect";
