import { randomBytes } from "node:crypto";
import { z } from "zod";
import { installApp, newApp, uninstallApp } from "../accounts/app";
import type { Reply } from "../http/exchange";
import { html } from "../http/pages";
import { found, Refusal } from "../state/refusal";
import { changeSettings, settingsOf, type Scope } from "../state/scope";
import { appView, slugOf } from "../views/app";
import { Codes } from "./codes";
import { button, redirect, type Fields } from "./forms";
import { registerOAuthClient } from "./oauth";

const Manifest = z.object({
  name: z.string().min(1).max(34),
  url: z.url(),
  redirect_url: z.url(),
  setup_url: z.url().optional(),
  callback_urls: z.array(z.url()).max(10).default([]),
  hook_attributes: z
    .object({
      url: z
        .url()
        .refine(
          (url) => !/^\w+:\/\/(localhost|127\.|\[::1\])/.test(url),
          "is not reachable over the public Internet",
        ),
    })
    .optional(),
});
type Manifest = z.infer<typeof Manifest>;

/** Making an App from a manifest, and installing it. The simulator has one App, so a new one replaces the last. */
export class AppManifests {
  private readonly codes = new Codes<Manifest>(3_600_000);

  register(fields: Fields): Reply {
    const { manifest: text = "", state, confirmed } = fields;
    const manifest = parse(text);
    if (confirmed) return redirect(manifest.redirect_url, { code: this.codes.issue(manifest), state });
    return html(`Create ${manifest.name}`, button("Create GitHub App", { manifest: text, confirmed: "yes" }));
  }

  /** The manifest's webhook is outside this machine, so nothing is sent there: `setWebhook` names a local one. */
  convert(scope: Scope, code: string): Reply {
    const manifest = found(this.codes.spend(code));
    uninstallApp(scope);
    const slug = manifest.name.toLowerCase().replace(/[^a-z\d]+/g, "-");
    const app = { ...newApp(scope, `${slug}[bot]`), setupUrl: manifest.setup_url };
    changeSettings(scope, { app, webhook: undefined });
    const client = registerOAuthClient(scope, manifest.callback_urls);
    const secrets = {
      client_id: client.id,
      client_secret: client.secret,
      webhook_secret: manifest.hook_attributes ? randomBytes(20).toString("hex") : null,
      pem: app.privateKey,
    };
    return { status: 201, body: { ...appView(scope, app), ...secrets } };
  }

  install(scope: Scope, slug: string, { confirmed }: Fields): Reply {
    const { app } = settingsOf(scope);
    const { setupUrl } = found(app && slugOf(app.login) === slug ? app : undefined);
    if (!confirmed) return html(`Install ${slug}`, button("Install", { confirmed: "yes" }));
    installApp(scope);
    const query = { installation_id: String(settingsOf(scope).installationId), setup_action: "install" };
    return setupUrl ? redirect(setupUrl, query) : html(`Installed ${slug}`, "");
  }
}

function parse(text: string): Manifest {
  try {
    return Manifest.parse(JSON.parse(text));
  } catch (error) {
    const why = error instanceof z.ZodError ? z.prettifyError(error) : "It is not JSON.";
    throw new Refusal(422, `Invalid GitHub App configuration. ${why}`);
  }
}
