import type { ReactNode } from "react";

interface Props {
  repos: string[];
  chosen: string;
  onChoose(repo: string): void;
  allowsAll?: boolean;
}

/** Nothing, where there is only one. */
export function RepoSelect({ repos, chosen, onChoose, allowsAll }: Props): ReactNode {
  if (repos.length < 2) return null;
  return (
    <select
      aria-label="Repository"
      value={chosen}
      onChange={({ target }) => onChoose(target.value)}
      className="field max-w-full"
    >
      {allowsAll && <option value="">Any repository</option>}
      {repos.map((repo) => (
        <option key={repo}>{repo}</option>
      ))}
    </select>
  );
}
