import type { StackOptions } from "../stack/options";

export interface WorkerOptions extends StackOptions {
  healthPort?: number;
}

export interface WebOptions extends StackOptions {
  host: string;
  port: number;
}

export interface DataOptions {
  data?: string;
  json?: boolean;
}

export interface DoctorOptions extends DataOptions {
  repo?: string[];
  githubUrl?: string;
  giteaUrl?: string;
  sandbox: boolean;
}
