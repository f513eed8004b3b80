import { acpAdapter } from "../acp/adapter";
import { PRESETS } from "../acp/presets";
import type { Adapter, AgentDefinition } from "../adapter";
import { claude } from "./claude";
import { codex } from "./codex";
import { pi } from "./pi";

export const adapters: Record<AgentDefinition["kind"], Adapter> = {
  claude,
  codex,
  pi,
  gemini: acpAdapter(PRESETS.gemini),
  opencode: acpAdapter(PRESETS.opencode),
  acp: acpAdapter(PRESETS.acp),
};
