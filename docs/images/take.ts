// Takes the manual's pictures while it follows the tutorial. After `npm run build`: npx tsx docs/images/take.ts
import { fileURLToPath } from "node:url";
import { chromium, expect, type Page } from "@playwright/test";
import config from "../../playwright.config";
import { openEntry, signIn, waitingRows } from "../../test/e2e/browser";
import { simulatedGitHub } from "../../test/e2e/tutorial/forges";
import { followDemo, followOwnRepository, type AtPicture } from "../../test/e2e/tutorial/reader";

const patiently = expect.configure({ timeout: 120_000 });

async function save(page: Page, name: string): Promise<void> {
  await patiently(page.locator("[aria-busy=true]")).toHaveCount(0);
  await page.screenshot({ path: fileURLToPath(new URL(name, import.meta.url)), animations: "disabled" });
}

async function saveApproval(page: Page, title: string, name: string, height: number): Promise<void> {
  await page.setViewportSize({ width: 1360, height });
  await patiently(waitingRows(page)).toHaveCount(3);
  await patiently(page.getByText("1 issue merged")).toBeVisible();
  for (const verdict of ["Proven", "Contested"])
    await patiently(waitingRows(page).getByText(verdict)).toBeVisible();
  const approval = await openEntry(page, title);
  await patiently(approval.getByRole("button", { name: "Approve" })).toBeEnabled();
  await patiently(approval.locator(".diff .keyword").first()).toBeVisible();
  await save(page, name);
}

async function saveWorkflow(page: Page): Promise<void> {
  await page.setViewportSize({ width: 1360, height: 960 });
  await page.goto("/issues/demo/tally/3");
  const link = (await page.getByRole("link", { name: "Workflow in Temporal" }).getAttribute("href")) ?? "";
  await page.route(
    (url) => url.origin !== new URL(link).origin,
    (route) => route.abort(),
  );
  await page.goto(link);
  await patiently(page.getByText("Observe and plan").first()).toBeVisible();
  await save(page, "temporal.png");
}

const TAKES: Record<string, (page: Page) => Promise<void>> = {
  "inbox.png": (page) => saveApproval(page, "Splitting a bill", "inbox.png", 960),
  async "contested.png"(page) {
    await saveApproval(page, "Tax on a refund", "contested.png", 1400);
    await saveWorkflow(page);
  },
  async "timeline.png"(page) {
    await page.setViewportSize({ width: 1280, height: 655 });
    await page.goto("/issues/acme/tally/1");
    await patiently(page.getByText("Merge #2 into main").first()).toBeVisible();
    await save(page, "timeline.png");
  },
};

const browser = await chromium.launch(config.use?.launchOptions);
const forge = await simulatedGitHub();
/** A login link works once, so each server has one page. */
const pages = new Map<string, Page>();
const take: AtPicture = async (name, { loginUrl }) => {
  const page = pages.get(loginUrl) ?? (await signIn(browser, loginUrl));
  pages.set(loginUrl, page);
  await TAKES[name](page);
};
try {
  await followDemo(take);
  await followOwnRepository(forge, take);
} finally {
  await Promise.all([browser.close(), forge.close()]);
}
