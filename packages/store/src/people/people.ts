import { ROLES } from "@checkweigh/domain";
import type { Store } from "@checkweigh/engine";
import type { Database } from "../database/connect";

/** Reads the rows that sign-in keeps. There, `login:NAME` stands in for an account's id until its first use. */
export function people(db: Database): Pick<Store, "personWith"> {
  const find = (accountId: string) =>
    db.account.findFirst({ where: { providerId: "github", accountId }, include: { user: true } });
  return {
    async personWith({ id, login }) {
      const account = (await find(id)) ?? (await find(`login:${login.toLowerCase()}`));
      if (!account) return null;
      if (account.accountId !== id)
        await db.account.update({ where: { id: account.id }, data: { accountId: id } });
      const { name, role } = account.user;
      return { name, role: ROLES.find((known) => known === role) ?? "viewer" };
    },
  };
}
