/** An agent that is a person. */
export interface Lane {
  agent: string;
  by: string;
}

export function agentName(number: number): string {
  return `agent${String(number).padStart(3, "0")}`;
}

export function isAgentName(name: string): boolean {
  return /^agent\d{3}$/i.test(name);
}

/** The issue that a branch such as `agent001/123` is for; null for any other name. */
export function issueOfBranch(branch: string): number | null {
  return Number(/^agent\d{3}\/([1-9]\d{0,9})$/.exec(branch)?.[1]) || null;
}
