"use client";
import { useQuery } from "@tanstack/react-query";
import { Play, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { PauseBanner } from "@/inbox/pause-note";
import { trpc } from "@/live/trpc";
import { useMayOperate } from "@/shell/role";
import { Button } from "@/ui/button";
import { Choices } from "@/ui/choices";
import { Screen } from "@/ui/layout";
import { SearchBox } from "@/ui/search-box";
import { useUrlParam } from "@/ui/use-url-param";
import { Board } from "./board";
import { FileIssue } from "./file-issue";
import { List } from "./list";
import { RepoSelect } from "./repo-select";
import { StandingFilter } from "./standing-filter";
import { StartIssues } from "./start-issues";

const VIEWS = [
  { value: "", text: "List" },
  { value: "board", text: "Board" },
];

export function IssuesScreen(): ReactNode {
  const [search, setSearch] = useUrlParam("q");
  const [repo, setRepo] = useUrlParam("repo");
  const [standing, setStanding] = useUrlParam("stage");
  const filter = { search, repo, standing };
  const [view, setView] = useUrlParam("view");
  const [doing, setDoing] = useUrlParam("do");
  const { data: known = [] } = useQuery(trpc.items.repos.queryOptions());
  const repos = known.flatMap(({ name, isConnected }) => (isConnected ? name : []));
  const mayAdd = useMayOperate() && repos.length > 0;
  const dialog = {
    repos,
    first: repos.includes(repo) ? repo : (repos[0] ?? ""),
    onClose: () => setDoing(""),
  };

  const actions = mayAdd && (
    <>
      <Button onClick={() => setDoing("start")}>
        <Play className="size-3.5" />
        Start issues
      </Button>
      <Button look="primary" onClick={() => setDoing("file")}>
        <Plus className="size-4" />
        File an issue
      </Button>
    </>
  );
  return (
    <Screen title="Issues" lead="Where each one is, and why it waits." actions={actions}>
      <div className="space-y-3">
        <PauseBanner repo={repo || undefined}>
          Issues that are started here wait until it is resumed. Those that are labelled elsewhere appear
          then.
        </PauseBanner>
        <div className="flex flex-wrap items-center gap-2">
          <SearchBox label="Search by title or number" value={search} onSearch={setSearch} />
          <RepoSelect repos={known.map(({ name }) => name)} chosen={repo} onChoose={setRepo} allowsAll />
          <Choices label="View" options={VIEWS} chosen={view === "board" ? view : ""} onChoose={setView} />
        </div>
        <StandingFilter {...filter} onChoose={setStanding} />
        {view === "board" ? <Board {...filter} /> : <List {...filter} />}
      </div>
      {mayAdd && doing === "file" && <FileIssue {...dialog} />}
      {mayAdd && doing === "start" && <StartIssues {...dialog} />}
    </Screen>
  );
}
