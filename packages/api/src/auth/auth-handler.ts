import { FORGE_NAMES } from "@checkweigh/engine";
import { readBody } from "../http/read-body";
import { Attempts } from "./attempts";
import { callbackPath, startPath } from "./forge-sign-in";
import { isOpenedByPerson, linkPage, SPEND_PATH, spending } from "./link-page";
import { LINK_PATH } from "./login-links";
import { isForeignWrite } from "./origin";
import { SIGN_OUT_PATH, SIGNED_OUT_PATH, signedOutBecause } from "./sign-in";

type Handler = (request: Request) => Promise<Response>;

const MAX_FORM_BYTES = 4096;
const FORGES = Object.keys(FORGE_NAMES);
const SIGN_INS = new Set([`POST ${SPEND_PATH}`, ...FORGES.map((kind) => `GET ${callbackPath(kind)}`)]);
/** All else that better-auth could serve, such as sign-up or a change of name, stays shut. */
const ROUTES = new Set([
  ...SIGN_INS,
  ...FORGES.map((kind) => `GET ${startPath(kind)}`),
  `POST ${SIGN_OUT_PATH}`,
]);

/** Stands before better-auth: which routes exist, from where, how large and how often. */
export function guardAuth(betterAuth: Handler, dashboardUrl: string): Handler {
  const attempts = new Attempts();
  return async function handle(request): Promise<Response> {
    const { method, headers } = request;
    const url = new URL(request.url);
    const route = `${method} ${url.pathname}`;
    if (url.pathname === LINK_PATH)
      return isOpenedByPerson(request) ? handle(spending(request, dashboardUrl)) : linkPage(url);
    if (!ROUTES.has(route)) return refusal(404, "Sign in with a link from `checkweigh login-link`.");
    if (isForeignWrite(request, dashboardUrl))
      return refusal(403, "This request did not come from the dashboard.");
    if (SIGN_INS.has(route) && attempts.waitMs(headers) > 0) return tooMany(attempts.waitMs(headers));

    const form = await readBody(request, MAX_FORM_BYTES);
    if (!form) return refusal(413, "The request is over 4 KB.");
    const fields = new URLSearchParams(form.toString());
    const body = { token: fields.get("token") ?? "", switches: fields.has("switches") };
    const response = await betterAuth(
      new Request(url, {
        method,
        headers: { cookie: headers.get("cookie") ?? "", "content-type": "application/json" },
        body: method === "POST" ? JSON.stringify(body) : null,
      }),
    );
    if (SIGN_INS.has(route) && response.headers.get("location")?.startsWith(SIGNED_OUT_PATH))
      attempts.fail(headers);
    return response;
  };
}

function refusal(status: number, message: string): Response {
  return Response.json({ message }, { status });
}

/** `Refresh` takes a browser on to the page that explains it. */
function tooMany(waitMs: number): Response {
  const seconds = Math.ceil(waitMs / 1000);
  return new Response(`Too many sign-ins have failed from this address. Try again in ${seconds} s.`, {
    status: 429,
    headers: { "retry-after": String(seconds), refresh: `0; url=${signedOutBecause("limit")}` },
  });
}
