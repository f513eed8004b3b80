/** A tool's arguments. A string is the raw input of a free-form tool, such as Codex's `apply_patch`. */
export type Params = Record<string, unknown> | string;

/** Values that earlier calls provided through `after`, by name. */
export type Values = Record<string, unknown>;

/** Arguments computed when the call's turn comes, from the values that it names. */
export interface LateParams {
  params: (values: Values) => Params;
  dependencies?: readonly string[];
}

export interface ToolResult {
  tool: string;
  text: string;
  isError: boolean;
  /** Structured data that the tool returned beside its text. No wire protocol carries it. */
  details?: unknown;
}

type Callback = (result: ToolResult) => unknown;

export interface Call {
  readonly kind: "call";
  readonly tool: string;
  readonly params: Params | LateParams["params"];
  readonly dependencies: readonly string[];
  readonly callbacks: readonly { provides?: string; run: Callback }[];
  /**
   * Runs once this call's result is in, before the next action's parameters are bound. Given an object, each
   * function's return value is provided to later calls under its key.
   */
  after(callback: Callback | Record<string, Callback>): Call;
}

export interface Say {
  readonly kind: "say";
  readonly text: string;
}

export interface Fail {
  readonly kind: "fail";
  readonly status: number;
  readonly message: string;
}

export interface UsageLimit {
  readonly kind: "usageLimit";
  readonly resetsAt: Date;
}

export interface Hang {
  readonly kind: "hang";
}

export type Action = Call | Say | Fail | UsageLimit | Hang;

/** The model calls a tool, and goes on once it has the result. */
export function call(tool: string, params: Params | LateParams | LateParams["params"] = {}): Call {
  const bound = isLate(params) ? params : { params, dependencies: [] };
  return chainable({ tool, params: bound.params, dependencies: bound.dependencies ?? [], callbacks: [] });
}

/** The model writes text. Before a call it leads into that call; otherwise it ends the turn. */
export function say(text: string): Say {
  return { kind: "say", text };
}

/** The provider answers with an HTTP error. */
export function fail({ status, message }: { status: number; message: string }): Fail {
  if (!Number.isInteger(status) || status < 400 || status > 599) {
    throw new RangeError(`fail() needs an HTTP error status from 400 to 599, but got ${status}.`);
  }
  return { kind: "fail", status, message };
}

/** The provider says that the subscription is used up until `resetsAt`. */
export function usageLimit({ resetsAt }: { resetsAt: Date }): UsageLimit {
  if (!(resetsAt instanceof Date) || Number.isNaN(resetsAt.getTime())) {
    throw new TypeError(`usageLimit() needs resetsAt as a valid Date, but got ${String(resetsAt)}.`);
  }
  return { kind: "usageLimit", resetsAt };
}

/** The reply starts and never ends. */
export function hang(): Hang {
  return { kind: "hang" };
}

// Real arguments are JSON, so a function under `params` cannot be one of them.
function isLate(params: Params | LateParams | LateParams["params"]): params is LateParams {
  return typeof params === "object" && typeof params.params === "function";
}

function chainable(fields: Omit<Call, "kind" | "after">): Call {
  return {
    ...fields,
    kind: "call",
    after(callback) {
      const added =
        typeof callback === "function"
          ? [{ run: callback }]
          : Object.entries(callback).map(([provides, run]) => ({ provides, run }));
      return chainable({ ...fields, callbacks: [...fields.callbacks, ...added] });
    },
  };
}
