import Link from "next/link";
import type { ReactNode } from "react";
import { currentPerson } from "@/server/person";
import { wiring } from "@/server/wiring";
import { forgeName } from "@/text/forge-name";
import { buttonClass } from "@/ui/button";
import { Screen } from "@/ui/layout";
import { People } from "./people";
import { Repos } from "./repos";
import { Tokens } from "./tokens";
import { Writers } from "./writers";

export async function SettingsScreen(): Promise<ReactNode> {
  if ((await currentPerson())?.role !== "admin") {
    return (
      <Screen title="Settings" lead="Your own API tokens. The other settings are for admins.">
        <Tokens />
      </Screen>
    );
  }
  const forge = await wiring().forge();
  return (
    <Screen
      title="Settings"
      lead="Who may use this Checkweigh, and what it works on."
      actions={
        <Link href="/setup" className={buttonClass("plain")}>
          {forge ? forgeName(forge) : "Forge"}, runner and repositories
        </Link>
      }
    >
      <div className="space-y-9">
        <Repos />
        {forge === "gitea" && <Writers />}
        <People hasSignIn={(await wiring().auth.signInUrl()) !== null} />
        <Tokens />
      </div>
    </Screen>
  );
}
