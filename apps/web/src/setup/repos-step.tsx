"use client";
import { FolderGit2 } from "lucide-react";
import type { ReactNode } from "react";
import { forgeName } from "@/text/forge-name";
import { buttonClass } from "@/ui/button";
import { Empty } from "@/ui/empty";
import { Loaded } from "@/ui/states";
import { RepoPicker } from "./repo-picker";
import { Step } from "./step";
import { useReach, type SetupState } from "./use-step";

export function ReposStep({ state }: { state: SetupState }): ReactNode {
  const query = useReach(state.credential !== null);
  return (
    <Step
      number={4}
      title="Pick repositories"
      note={
        state.credential
          ? "Each gets three labels, which start an issue, mark it for review, or keep Checkweigh away from it."
          : `Connect ${state.isForgeChosen ? forgeName(state.forge) : "a forge"} first.`
      }
      isDone={state.credential !== null && state.repos.length > 0}
    >
      {state.credential && (
        <Loaded query={query} rows={2}>
          {(reach) =>
            reach.repos.length > 0 ? (
              <RepoPicker reach={reach} state={state} />
            ) : (
              <NoRepos installUrl={reach.installUrl} />
            )
          }
        </Loaded>
      )}
    </Step>
  );
}

function NoRepos({ installUrl }: { installUrl: string | null }): ReactNode {
  if (!installUrl)
    return (
      <Empty icon={FolderGit2} title="The token reaches no repository">
        Give it access to one, or replace it.
      </Empty>
    );
  return (
    <Empty icon={FolderGit2} title="The App is not installed yet">
      <p className="mb-3">GitHub asks which repositories it may reach, and then sends you back here.</p>
      <a href={installUrl} className={buttonClass("primary")}>
        Install the App
      </a>
    </Empty>
  );
}
