import { accountId, accountType } from "../accounts/users";
import { Memo } from "../state/memo";
import { nodeId } from "../state/node-id";
import type { Scope } from "../state/scope";

export const ACCOUNTS_CREATED_AT = "2020-01-01T00:00:00Z";

/** `{ keys_url: "BASE/keys" }` from `{ keys: "keys" }`. */
export function links(base: string, paths: Record<string, string>): Record<string, string> {
  return Object.fromEntries(Object.entries(paths).map(([name, path]) => [`${name}_url`, `${base}/${path}`]));
}

const userViews = new Memo<object>();

export function userView(scope: Scope, login: string): object {
  return userViews.get(`${scope.origin} ${login} ${accountType(scope, login)}`, () =>
    buildUserView(scope, login),
  );
}

function buildUserView(scope: Scope, login: string): object {
  const url = `${scope.origin}/api/v3/users/${encodeURIComponent(login)}`;
  const page = `${scope.origin}/${encodeURIComponent(login)}`;
  return {
    login,
    id: accountId(login),
    node_id: nodeId("U", login),
    type: accountType(scope, login),
    site_admin: false,
    gravatar_id: "",
    url,
    html_url: page,
    avatar_url: `${page}.png`,
    ...links(url, {
      events: "events{/privacy}",
      followers: "followers",
      following: "following{/other_user}",
      gists: "gists{/gist_id}",
      organizations: "orgs",
      received_events: "received_events",
      repos: "repos",
      starred: "starred{/owner}{/repo}",
      subscriptions: "subscriptions",
    }),
  };
}

export function profileView(scope: Scope, login: string): object {
  return {
    ...userView(scope, login),
    name: login,
    bio: null,
    blog: null,
    company: null,
    email: null,
    hireable: null,
    location: null,
    followers: 0,
    following: 0,
    public_gists: 0,
    public_repos: 0,
    created_at: ACCOUNTS_CREATED_AT,
    updated_at: ACCOUNTS_CREATED_AT,
  };
}

export function organizationView(scope: Scope, login: string): object {
  const url = `${scope.origin}/api/v3/orgs/${login}`;
  return {
    login,
    id: accountId(login),
    node_id: nodeId("U", login),
    url,
    description: null,
    avatar_url: `${scope.origin}/${login}.png`,
    ...links(url, {
      repos: "repos",
      events: "events",
      hooks: "hooks",
      issues: "issues",
      members: "members{/member}",
      public_members: "public_members{/member}",
    }),
  };
}
