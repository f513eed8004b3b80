import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";
import { Refused, type Maintenance, type Store } from "@checkweigh/engine";
import type { Database } from "../database/connect";
import type { Secret } from "../generated/client";

const CIPHER = "aes-256-gcm";
const NONCE_BYTES = 12;
const TAG_BYTES = 16;

export function secrets(
  db: Database,
  secret: string,
): Pick<Store & Maintenance, "secrets" | "setSecret" | "secretNames"> {
  const key = Buffer.from(hkdfSync("sha256", secret, "", "checkweigh repository secrets", 32));
  const rowsOf = (repo: string): Promise<Secret[]> =>
    db.secret.findMany({ where: { repo }, orderBy: { name: "asc" } });

  // The repository and name are authenticated, so a value that is moved to another row does not open.
  function seal(repo: string, name: string, value: string): Uint8Array<ArrayBuffer> {
    const nonce = randomBytes(NONCE_BYTES);
    const cipher = createCipheriv(CIPHER, key, nonce).setAAD(Buffer.from(`${repo} ${name}`));
    const text = Buffer.concat([cipher.update(value, "utf8"), cipher.final()]);
    return Buffer.concat([nonce, cipher.getAuthTag(), text]);
  }

  function open({ repo, name, sealed }: Secret): string {
    try {
      const decipher = createDecipheriv(CIPHER, key, sealed.subarray(0, NONCE_BYTES), {
        authTagLength: TAG_BYTES,
      });
      decipher
        .setAAD(Buffer.from(`${repo} ${name}`))
        .setAuthTag(sealed.subarray(NONCE_BYTES, NONCE_BYTES + TAG_BYTES));
      return Buffer.concat([
        decipher.update(sealed.subarray(NONCE_BYTES + TAG_BYTES)),
        decipher.final(),
      ]).toString();
    } catch {
      throw new Refused(
        `The secret ${name} of ${repo} does not open with this server's key. Set it again: checkweigh secret set ${name}`,
      );
    }
  }

  return {
    secrets: async (repo) => Object.fromEntries((await rowsOf(repo)).map((row) => [row.name, open(row)])),
    secretNames: async (repo) => (await rowsOf(repo)).map(({ name }) => name),
    async setSecret(repo, name, value) {
      if (!/^[A-Za-z_]\w{0,127}$/.test(name)) {
        throw new Refused(
          "A secret's name is a variable's: up to 128 letters, digits and _, with no digit first.",
        );
      }
      if (value === null) return void (await db.secret.deleteMany({ where: { repo, name } }));
      if (value.includes("\0"))
        throw new Refused(
          "An environment variable cannot hold a NUL byte. Encode the secret, say as base64.",
        );
      const sealed = seal(repo, name, value);
      await db.secret.upsert({
        where: { repo_name: { repo, name } },
        create: { repo, name, sealed },
        update: { sealed },
      });
    },
  };
}
