import type { ReactNode } from "react";
import { AuditTrail } from "@/audit/audit-trail";
import { AdminScreen } from "@/settings/admin-screen";

export const metadata = { title: "Audit" };

export default function AuditPage(): ReactNode {
  return (
    <AdminScreen title="Audit" lead="What people have done here, newest first.">
      <AuditTrail />
    </AdminScreen>
  );
}
