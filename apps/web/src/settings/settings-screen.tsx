import Link from "next/link";
import type { ReactNode } from "react";
import { wiring } from "@/server/wiring";
import { buttonClass } from "@/ui/button";
import { AdminScreen } from "./admin-screen";
import { People } from "./people";
import { Repos } from "./repos";
import { Tokens } from "./tokens";

export async function SettingsScreen(): Promise<ReactNode> {
  return (
    <AdminScreen
      title="Settings"
      lead="Who may use this Checkweigh, and what it works on."
      actions={
        <Link href="/setup" className={buttonClass("plain")}>
          GitHub, runner and repositories
        </Link>
      }
    >
      <div className="space-y-9">
        <Repos />
        <People hasGitHubSignIn={(await wiring().auth.gitHubUrl()) !== null} />
        <Tokens />
      </div>
    </AdminScreen>
  );
}
