import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { currentPerson } from "@/server/person";
import { Empty } from "@/ui/empty";
import { Screen } from "@/ui/layout";
import { People } from "./people";
import { Repos } from "./repos";
import { Tokens } from "./tokens";

export async function SettingsScreen(): Promise<ReactNode> {
  const isAdmin = (await currentPerson())?.role === "admin";
  return (
    <Screen title="Settings" lead="Who may use this Checkweigh, and what it works on.">
      {isAdmin ? (
        <div className="space-y-9">
          <Tokens />
          <People />
          <Repos />
        </div>
      ) : (
        <Empty icon={Lock} title="Settings are for admins">
          Ask one for a login link with the admin role.
        </Empty>
      )}
    </Screen>
  );
}
