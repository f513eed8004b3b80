"use client";
import type { Role } from "@checkweigh/domain";
import { useContext, useState, type ReactNode } from "react";
import { FieldsForm } from "@/setup/fields-form";
import { RoleContext, useMayOperate } from "@/shell/role";
import { words } from "@/text/format";
import { CopyButton } from "@/ui/copy-button";
import { useDraft } from "@/ui/use-draft";

/** The lowest first. */
const ROLES: Record<Role, string> = {
  viewer: "A viewer reads everything, and changes nothing.",
  operator: "An operator also answers, stops and retries work, and confirms Medium plans.",
  approver: "An approver also approves High plans, such as merges.",
  admin: "An admin also approves Critical plans, and changes these settings.",
};

interface Props {
  nameLabel: string;
  action: string;
  /** Shown above the secret, if `make` returns one. */
  caution?: string;
  make(input: { name: string; role: Role }): Promise<string | void>;
}

/** Takes a name and a role, and shows the secret made for them once. */
export function GrantForm({ nameLabel, action, caution, make }: Props): ReactNode {
  const [picked, setRole] = useDraft(`${nameLabel}:role`);
  const usual = useMayOperate() ? "operator" : "viewer";
  const role = useGrantable().find((one) => one === picked) ?? usual;
  const [made, setMade] = useState<{ name: string; secret: string } | null>(null);
  async function send({ name }: { name: string }): Promise<void> {
    const secret = await make({ name, role });
    // A role that was picked for one must not be given to the next unnoticed.
    setRole("");
    if (secret) setMade({ name, secret });
  }
  return (
    <div className="card space-y-2 p-4">
      <FieldsForm
        isPrimary
        draft={nameLabel}
        fields={{ name: { label: nameLabel } }}
        action={action}
        send={send}
      >
        <RoleSelect label="Role" role={role} onChange={setRole} />
      </FieldsForm>
      <p className="text-xs text-soft">{ROLES[role]}</p>
      {made && <ShownOnce key={made.secret} secret={made.secret} caution={`${made.name}: ${caution}`} />}
    </div>
  );
}

/** The roles up to one's own. */
function useGrantable(): Role[] {
  const roles = Object.keys(ROLES) as Role[];
  return roles.slice(0, roles.indexOf(useContext(RoleContext)) + 1);
}

export function RoleSelect({
  label,
  role,
  onChange,
}: {
  label: string;
  role: Role;
  onChange(role: Role): void;
}): ReactNode {
  const grantable = useGrantable();
  return (
    <select
      aria-label={label}
      value={role}
      onChange={({ target }) => onChange(target.value as Role)}
      className="field"
    >
      {grantable.map((value) => (
        <option key={value} value={value}>
          {words(value)}
        </option>
      ))}
    </select>
  );
}

export function ShownOnce({ secret, caution }: { secret: string; caution: string }): ReactNode {
  return (
    <div role="status" className="space-y-2 rounded-md border border-good/25 bg-good/6 p-3">
      <p className="text-[13px]">{caution}</p>
      <div className="flex items-center gap-3">
        <code className="min-w-0 flex-1 text-xs break-all select-all">{secret}</code>
        <CopyButton text={secret} />
      </div>
    </div>
  );
}
