import { readBody } from "../http/read-body";
import { Attempts } from "./attempts";
import { CALLBACK_PATH, GITHUB_PATH } from "./github-sign-in";
import { isOpenedByPerson, linkPage, SPEND_PATH, spending } from "./link-page";
import { LINK_PATH } from "./login-links";
import { isForeignWrite } from "./origin";
import { SIGNED_OUT_PATH, signedOutBecause } from "./sign-in";

type Handler = (request: Request) => Promise<Response>;

const MAX_FORM_BYTES = 4096;
const SIGN_INS = new Set([`POST ${SPEND_PATH}`, `GET ${CALLBACK_PATH}`]);
/** All else that better-auth could serve, such as sign-up or a change of name, stays shut. */
const ROUTES = new Set([...SIGN_INS, `GET ${GITHUB_PATH}`, "POST /api/auth/sign-out"]);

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
    const token = new URLSearchParams(form.toString()).get("token") ?? "";
    const response = await betterAuth(
      new Request(url, {
        method,
        headers: { cookie: headers.get("cookie") ?? "", "content-type": "application/json" },
        body: method === "POST" ? JSON.stringify({ token }) : null,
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
