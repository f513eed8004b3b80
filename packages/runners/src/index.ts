export { readinessOf } from "./agents/readiness";
export { mcpTrouble } from "./mcp/servers";
export { sealingObstacle } from "./network/obstacle";
export { createRunners, type LocalRunners, type RunnersOptions } from "./runners";
export { detectSandbox, type SandboxSupport } from "./sandbox/detect";
