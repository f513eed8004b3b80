import { Lock } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { currentPerson } from "@/server/person";
import { Empty } from "@/ui/empty";
import { Screen } from "@/ui/layout";

/** A courtesy only: each procedure behind the screen checks the role itself. */
export async function AdminScreen({
  children,
  ...heading
}: Omit<ComponentProps<typeof Screen>, "actions">): Promise<ReactNode> {
  const isAdmin = (await currentPerson())?.role === "admin";
  return (
    <Screen {...heading}>
      {isAdmin ? (
        children
      ) : (
        <Empty icon={Lock} title="This screen is for admins">
          Ask one for the admin role.
        </Empty>
      )}
    </Screen>
  );
}
