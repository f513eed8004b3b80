import { join } from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Browser, type Locator, type Page } from "@playwright/test";

export const WIDE = { width: 1280, height: 800 };
export const PHONE = { width: 390, height: 844 };

const AUDITED = [
  { viewport: WIDE, colorScheme: "light" },
  { viewport: PHONE, colorScheme: "dark" },
] as const;
const ONLY_PICTURED = [
  { viewport: WIDE, colorScheme: "dark" },
  { viewport: PHONE, colorScheme: "light" },
] as const;

/** A page of its own, on the inbox. */
export async function signIn(browser: Browser, loginUrl: string): Promise<Page> {
  const baseURL = new URL(loginUrl).origin;
  const context = await browser.newContext({ baseURL, viewport: WIDE, reducedMotion: "reduce" });
  const page = await context.newPage();
  await page.goto(loginUrl);
  await page.getByRole("region", { name: "To decide" }).waitFor({ timeout: 90_000 });
  return page;
}

/** The inbox's rows whose entries still wait. */
export function waitingRows(page: Page): Locator {
  const rows = page.getByRole("region", { name: "To decide" }).getByRole("listitem");
  return rows.filter({ hasNot: page.locator("s") });
}

/** Waits for the inbox to have an entry with this title, and opens it. */
export async function openEntry(page: Page, title: string): Promise<Locator> {
  await waitingRows(page).getByRole("link", { name: title }).click();
  return page.getByRole("article", { name: title });
}

/** Follows the open entry, once it has gone, to what its item asks next. */
export async function openSuccessor(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Open the new entry" }).click();
}

/** No serious violation by axe, and no sideways scroll. With SCREENSHOTS set to a folder, saves pictures there. */
export async function inspect(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOTS;
  await expect(page.locator("[aria-busy=true]")).toHaveCount(0);
  for (const look of [...AUDITED, ...(folder ? ONLY_PICTURED : [])]) {
    const { viewport, colorScheme } = look;
    const label = `${name}-${viewport.width}-${colorScheme}`;
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    // Colours in the middle of a transition have no contrast to speak of.
    await expect.poll(() => page.evaluate("document.getAnimations().length")).toBe(0);
    if (folder) await page.screenshot({ path: join(folder, `${label}.png`), fullPage: true });
    if (!AUDITED.some((one) => one === look)) continue;

    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ["violations"] })
      .analyze();
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
    expect.soft(serious, label).toEqual([]);
    expect.soft(await page.evaluate("document.documentElement.scrollWidth"), label).toBe(viewport.width);
  }
  await page.setViewportSize(WIDE);
  await page.emulateMedia({ colorScheme: "light" });
}
