// Takes inbox.png from a running demo. After `npm run build`: npx tsx docs/images/take-inbox.ts
import { fileURLToPath } from "node:url";
import { chromium, expect } from "@playwright/test";
import { signIn } from "../../test/e2e/browser";
import { startDemo } from "../../test/e2e/stack";
import config from "../../playwright.config";

const patiently = expect.configure({ timeout: 120_000 });
const stack = await startDemo();
const browser = await chromium.launch(config.use?.launchOptions);
try {
  const page = await signIn(browser, stack.loginUrl);
  await page.setViewportSize({ width: 1280, height: 1000 });
  await patiently(page.getByRole("article")).toHaveCount(2);
  await patiently(page.getByRole("region", { name: "Recently merged" })).toContainText("Document how tips");
  await patiently(page.locator(".diff .keyword").first()).toBeVisible();
  await patiently(page.locator("[aria-busy=true]")).toHaveCount(0);
  // Either entry may come first, so the picture is as tall as it takes to show the approval.
  const approval = await page.getByRole("article", { name: "Splitting a bill" }).boundingBox();
  if (approval)
    await page.setViewportSize({ width: 1280, height: Math.ceil(approval.y + approval.height + 15) });
  await page.screenshot({ path: fileURLToPath(new URL("inbox.png", import.meta.url)) });
} finally {
  await browser.close();
  await stack.stop();
}
