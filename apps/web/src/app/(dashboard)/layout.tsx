import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { currentPerson } from "@/server/person";
import { wiring } from "@/server/wiring";
import { PATH_HEADER } from "@/shell/asked-page";
import { Shell } from "@/shell/shell";

/** Pages hold no data: it all comes through procedures, which check the login themselves. */
export default async function DashboardLayout({ children }: { children: ReactNode }): Promise<ReactNode> {
  const person = await currentPerson();
  if (!person)
    redirect(`/signed-out?${new URLSearchParams({ next: (await headers()).get(PATH_HEADER) ?? "/" })}`);
  return (
    <Shell person={person} forge={await wiring().forge()}>
      {children}
    </Shell>
  );
}
