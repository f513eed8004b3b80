import { MAINTAINER } from "../accounts/users";
import type { Incoming, Reply } from "../http/exchange";
import type { Hub } from "../state/hub";
import type { Scope } from "../state/scope";
import { AppManifests } from "./app-manifest";
import { fieldsOf } from "./forms";
import { OAuth } from "./oauth";

/** What a person does in a browser, and the calls that finish it. None takes a token. */
export class BrowserFlows {
  private readonly manifests = new AppManifests();
  private readonly oauth = new OAuth();

  constructor(private readonly hub: Hub) {}

  /** Undefined for any other request. */
  answer(incoming: Incoming): Reply | undefined {
    const work = this.workFor(incoming);
    return work && this.hub.transact(MAINTAINER, work);
  }

  private workFor(incoming: Incoming): ((scope: Scope) => Reply) | undefined {
    const { pathname: path } = incoming.url;
    const isPost = incoming.method === "POST";
    const code = /^\/api\/v3\/app-manifests\/([^/]+)\/conversions$/.exec(path)?.[1];
    const slug = /^\/apps\/([^/]+)\/installations\/new$/.exec(path)?.[1];
    if (isPost && code) return (scope) => this.manifests.convert(scope, code);
    if (slug) return (scope) => this.manifests.install(scope, slug, isPost ? fieldsOf(incoming) : {});
    if (isPost && /^(\/organizations\/[^/]+)?\/settings\/apps\/new$/.test(path))
      return () => this.manifests.register(fieldsOf(incoming));
    if (path === "/login/oauth/authorize")
      return (scope) => this.oauth.authorize(scope, fieldsOf(incoming), isPost);
    if (isPost && path === "/login/oauth/access_token")
      return (scope) =>
        this.oauth.accessToken(scope, fieldsOf(incoming), /json/.test(incoming.headers.accept ?? ""));
    return undefined;
  }
}
