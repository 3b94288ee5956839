import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Browser, Page } from "@playwright/test";
import sharp from "sharp";

const SCREENS = { desktop: { width: 1280, height: 880 }, phone: { width: 412, height: 880 } };
const LOOK_MS = 3500;
/** Longer than the countdown. */
const PATIENCE_MS = 60_000;

/** Where the story is seen: in windows, or as pictures in a folder. */
export class Stage {
  constructor(
    private readonly browser: Browser,
    private readonly url: string,
    private readonly folder: string | undefined,
  ) {}

  get isWatched(): boolean {
    return this.folder === undefined;
  }

  /** A page with cookies of its own. */
  async open(screen: keyof typeof SCREENS): Promise<Page> {
    const page = await this.browser.newPage({
      baseURL: this.url,
      viewport: SCREENS[screen],
      deviceScaleFactor: this.isWatched ? undefined : 1.5,
    });
    page.setDefaultTimeout(PATIENCE_MS);
    return page;
  }

  /** Gives whoever watches time to look. */
  async pause(): Promise<void> {
    if (this.isWatched) await sleep(LOOK_MS);
  }

  async show(page: Page, name: string): Promise<void> {
    if (this.folder === undefined) return this.pause();
    await page.mouse.move(0, 0);
    await page.getByText("--:--:--").first().waitFor({ state: "detached" });
    await page.waitForFunction(() =>
      [...document.images].every(
        (image) => image.complete || image.getBoundingClientRect().top > innerHeight,
      ),
    );
    await mkdir(this.folder, { recursive: true });
    await sharp(await page.screenshot({ animations: "disabled" }))
      .webp({ quality: 85, smartSubsample: true })
      .toFile(join(this.folder, `${name}.webp`));
  }
}
