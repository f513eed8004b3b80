import type { ChoreSnapshot, ChoreState } from "@checkweigh/domain";
import { Gone } from "../ports/failures";
import type { Observer } from "./observer";

export const choreObserver: Observer<ChoreState, ChoreSnapshot> = {
  async read({ forge }, { key, work: { filed } }) {
    const repo = forge.repo(key.repo);
    const [repository, issues] = await Promise.all([repo.readRepository(), repo.recentIssues()]);
    if (!filed || issues.some(({ number }) => number === filed.issue)) return { repository, issues };
    try {
      const { issue } = await repo.readIssue(filed.issue, { branch: null, projects: false });
      return { repository, issues: [...issues, issue] };
    } catch (error) {
      if (error instanceof Gone) return { repository, issues };
      throw error;
    }
  },
  complete: (_engine, _state, reading) => Promise.resolve(reading),
};
