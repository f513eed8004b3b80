export { call, fail, hang, say, usageLimit } from "./script/actions";
export type { Action, Call, LateParams, Params, ToolResult, Values } from "./script/actions";
export { playbook, when } from "./script/playbook";
export type { Match, Playbook, Turn, TurnOptions, Usage } from "./script/playbook";
export { DivergenceError, ValidationError } from "./script/playbook-error";
export { servePlaybook } from "./server/serve";
export type { ModelRequest, PlaybookServer, ServeOptions } from "./server/serve";
export type { SessionEvent, SessionEvents, Timing, ToolCallEvent, ToolResultEvent } from "./session/events";
export type {
  MockTool,
  MockUI,
  Pause,
  RunOptions,
  SessionOptions,
  Tool,
  ToolContext,
  ToolOutput,
  UI,
} from "./session/options";
export type { Question } from "./session/question";
export { createTestSession } from "./session/session";
export type { TestSession } from "./session/session";
export { StatefulMock } from "./session/stateful-mock";
export { verifySandboxInstall } from "./install/verify-install";
export type { InstallOptions } from "./install/verify-install";
