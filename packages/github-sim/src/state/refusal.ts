export interface FieldError {
  resource: string;
  code: string;
  field?: string;
  message?: string;
}

/** A request that GitHub would turn down, with the REST status that it would give. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly errors?: FieldError[],
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }

  get reason(): string {
    return this.errors?.[0]?.message ?? this.message;
  }
}

export function invalid(
  resource: string,
  error: { code?: string; field?: string; message?: string },
): Refusal {
  return new Refusal(422, "Validation Failed", [
    { resource, code: error.message ? "custom" : "invalid", ...error },
  ]);
}

export function found<T>(value: T | null | undefined, message = "Not Found"): T {
  if (value === undefined || value === null) throw new Refusal(404, message);
  return value;
}

export function limitLength(resource: string, field: string, text: string, maximum: number): void {
  if (text.length > maximum && [...text].length > maximum) {
    throw invalid(resource, { field, message: `${field} is too long (maximum is ${maximum} characters)` });
  }
}
