"use client";
import type { Role } from "@checkweigh/domain";
import { Check, Copy } from "lucide-react";
import { useContext, useState, type ReactNode } from "react";
import { RoleContext, useMayOperate } from "@/shell/role";
import { words } from "@/text/format";
import { Button } from "@/ui/button";
import { toast } from "@/ui/toasts";
import { useChange } from "./use-change";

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
  const [name, setName] = useState("");
  const [role, setRole] = useState<Role>(useMayOperate() ? "operator" : "viewer");
  const change = useChange(make);
  return (
    <form
      className="card space-y-2 p-4"
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate({ name, role }, { onSuccess: () => setName("") });
      }}
    >
      <div className="flex flex-wrap gap-2">
        <input
          required
          aria-label={nameLabel}
          placeholder={nameLabel}
          maxLength={100}
          value={name}
          onChange={({ target }) => setName(target.value)}
          className="field min-w-48 flex-1"
        />
        <RoleSelect label="Role" role={role} onChange={setRole} />
        <Button type="submit" look="primary" disabled={change.isPending} className="w-36">
          {action}
        </Button>
      </div>
      <p className="text-xs text-soft">{ROLES[role]}</p>
      {typeof change.data === "string" && (
        <ShownOnce key={change.data} secret={change.data} caution={`${change.variables?.name}: ${caution}`} />
      )}
    </form>
  );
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
  const roles = Object.keys(ROLES);
  const grantable = roles.slice(0, roles.indexOf(useContext(RoleContext)) + 1);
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

function ShownOnce({ secret, caution }: { secret: string; caution: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(secret);
      setCopied(true);
    } catch {
      toast("refused", "The browser did not allow it. Select the text and copy it yourself.");
    }
  }
  return (
    <div role="status" className="space-y-2 rounded-md border border-good/25 bg-good/6 p-3">
      <p className="text-[13px]">{caution}</p>
      <div className="flex items-center gap-3">
        <code className="min-w-0 flex-1 text-xs break-all select-all">{secret}</code>
        <Button onClick={() => void copy()}>
          {isCopied ? <Check className="size-3.5" /> : <Copy className="size-3.5" />}
          {isCopied ? "Copied" : "Copy"}
        </Button>
      </div>
    </div>
  );
}
