import type { Browser } from 'playwright-core'
import { afterAll, afterEach, beforeAll, expect } from 'vitest'
import { launchChromium, openWorkbench, type Workbench } from './browser.ts'

/** One workbench for a suite whose tests run in order. A test fails if the page throws or logs an error. */
export function shareWorkbench(onOpen: (workbench: Workbench, browser: Browser) => unknown): void {
  let browser: Browser
  let workbench: Workbench
  beforeAll(async () => {
    browser = await launchChromium()
    workbench = await openWorkbench(browser)
    await onOpen(workbench, browser)
  })
  afterEach(() => expect(workbench.faults.splice(0)).toEqual([]))
  afterAll(async () => {
    await workbench?.close()
    await browser?.close()
  })
}
