export interface Divergence {
  expected: string;
  actual: string;
  /** What was played before the run diverged, in order. */
  trace: string[];
  /** The actions that were never played. */
  remaining: string[];
}

/** A run went otherwise than its playbook says. */
export class DivergenceError extends Error implements Divergence {
  override readonly name = "DivergenceError";
  readonly expected: string;
  readonly actual: string;
  readonly trace: string[];
  readonly remaining: string[];

  constructor(headline: string, { expected, actual, trace, remaining }: Divergence, options?: ErrorOptions) {
    const report = [headline, `Expected: ${expected}`, `Actual:   ${actual}`];
    super([...report, section("Trace so far", trace), section("Remaining", remaining)].join("\n"), options);
    this.expected = expected;
    this.actual = actual;
    this.trace = trace;
    this.remaining = remaining;
  }
}

/** A playbook or its set-up cannot work, so nothing was run. */
export class ValidationError extends Error {
  override readonly name = "ValidationError";
  readonly problems: string[];

  constructor(problems: string[]) {
    super(section("The playbook cannot run", problems));
    this.problems = problems;
  }
}

function section(title: string, lines: string[]): string {
  return lines.length === 0 ? `${title}: nothing` : [`${title}:`, ...lines].join("\n  ");
}
