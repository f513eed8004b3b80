import type { AppRequest } from "@checkweigh/engine";

const PERMISSIONS = {
  metadata: "read",
  issues: "write",
  pull_requests: "write",
  contents: "write",
  checks: "read",
  statuses: "read",
  actions: "write",
  workflows: "write",
  discussions: "write",
};

const EVENTS = [
  "check_run",
  "check_suite",
  "discussion",
  "discussion_comment",
  "issue_comment",
  "issues",
  "pull_request",
  "pull_request_review",
  "pull_request_review_comment",
  "pull_request_review_thread",
  "push",
  "repository",
  "status",
  "workflow_run",
];

/** An Enterprise Server without these features would refuse a manifest that names their events. */
const NEWER_EVENTS = ["sub_issues", "issue_dependencies"];

export function appForm(
  webUrl: string,
  { dashboardUrl, organization, hasWebhook, state }: AppRequest,
): { action: string; manifest: string } {
  const at = (path: string): string => new URL(path, dashboardUrl).href;
  const manifest = {
    // A name is unique across GitHub, which lets the person change this one.
    name: `Checkweigh ${organization ?? crypto.randomUUID().slice(0, 6)}`.slice(0, 34),
    description: "Takes issues to merged pull requests with coding agents.",
    url: at("/"),
    public: false,
    redirect_url: at("/setup"),
    setup_url: at("/setup"),
    setup_on_update: true,
    callback_urls: [at("/api/auth/callback/github")],
    default_permissions: {
      ...PERMISSIONS,
      ...(organization && { organization_projects: "write", members: "read" }),
    },
    // GitHub wants a public URL even in a webhook that is switched off, so the whole block is left out.
    ...(hasWebhook && {
      hook_attributes: { url: at("/api/github/webhook"), active: true },
      default_events: webUrl === "https://github.com" ? [...EVENTS, ...NEWER_EVENTS] : EVENTS,
    }),
  };
  const owner = organization ? `/organizations/${encodeURIComponent(organization)}` : "";
  return {
    action: `${webUrl}${owner}/settings/apps/new?state=${encodeURIComponent(state)}`,
    manifest: JSON.stringify(manifest),
  };
}
