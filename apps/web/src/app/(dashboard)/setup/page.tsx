import type { ReactNode } from "react";
import { AdminScreen } from "@/settings/admin-screen";
import { Wizard } from "@/setup/wizard";

export const metadata = { title: "Set-up" };

export default function SetupPage(): ReactNode {
  return (
    <AdminScreen title="Set-up" lead="Four steps from here to your first issue.">
      <Wizard />
    </AdminScreen>
  );
}
