export { call, fail, hang, say, usageLimit } from "./script/actions";
export type { Action, Call, LateParams, Params, ToolResult, Values } from "./script/actions";
export { playbook, when } from "./script/playbook";
export type { Match, Playbook, Turn, TurnOptions, Usage } from "./script/playbook";
export { DivergenceError, ValidationError } from "./script/playbook-error";
export { servePlaybook } from "./server/serve";
export type { ModelRequest, PlaybookServer, ServeOptions } from "./server/serve";
