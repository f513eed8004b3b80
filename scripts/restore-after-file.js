// Test files share a process, so none may leave its stand-ins to the next.
import { afterAll, vi } from "vitest";

afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals();
});
