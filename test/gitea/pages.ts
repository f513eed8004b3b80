import { PASSWORD, type RealGitea } from "./server";

/** Signs in and posts one of the pages' forms, for what Gitea's API cannot do. */
export async function postForm(
  gitea: RealGitea,
  login: string,
  path: string,
  fields: Record<string, string>,
) {
  const cookies = new Map<string, string>();
  async function visit(address: string, form?: Record<string, string>): Promise<void> {
    const response = await fetch(gitea.url + address, {
      method: form ? "POST" : "GET",
      headers: { cookie: [...cookies].map((pair) => pair.join("=")).join("; ") },
      body: form && new URLSearchParams({ ...form, _csrf: cookies.get("_csrf") ?? "" }),
      redirect: "manual",
    });
    const text = await response.text();
    if (response.status >= 400) throw new Error(`Gitea answered ${response.status} to ${address}: ${text}`);
    for (const [, name, value] of response.headers.getSetCookie().map((line) => /^(.*?)=([^;]*)/.exec(line)))
      cookies.set(name, value);
  }
  await visit("/user/login", { user_name: login, password: PASSWORD });
  // The first page after signing in gives the token that forms must carry.
  await visit("/user/settings");
  await visit(path, fields);
}
