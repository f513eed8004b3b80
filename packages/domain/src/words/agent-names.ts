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
