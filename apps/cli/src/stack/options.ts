export interface StackOptions {
  runner?: string;
  runnerCommand?: string;
  agents?: number;
  data?: string;
  port?: number;
  sandbox: boolean;
  json?: boolean;
}

export interface StartOptions extends StackOptions {
  repo?: string[];
  host: string;
  githubUrl?: string;
  giteaUrl?: string;
}

export interface DemoOptions extends StackOptions {
  repo?: string;
  notify?: boolean;
}

export const defaultPort = 4680;
