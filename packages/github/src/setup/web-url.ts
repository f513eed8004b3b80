/** github.com and ghe.com serve their API from `api.HOST`; Enterprise Server from `HOST/api/v3`. */
export function webUrlOf(apiUrl: string): string {
  const url = new URL(apiUrl);
  if (!/\/api\/v3\/*$/.test(url.pathname)) url.hostname = url.hostname.replace(/^api\./, "");
  return url.origin;
}
