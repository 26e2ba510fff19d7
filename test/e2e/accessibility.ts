import axe from 'axe-core'
import type { Page } from 'playwright-core'

const STANDARDS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa', 'best-practice']

async function showTheme(page: Page, theme: 'light' | 'dark'): Promise<void> {
  await page.emulateMedia({ colorScheme: theme })
  await page.locator(`html[data-theme=${theme}]`).waitFor({ state: 'attached' })
}

/**
 * What axe-core finds wrong with the page as it stands, by WCAG 2.2 A and AA and axe's best practices: a line for
 * each element, in dark and then in light. The page must be following the system's theme.
 */
export async function accessibilityViolations(page: Page): Promise<string[]> {
  // Evaluated, since the page's content security policy refuses an added script.
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source)
  const lines: string[] = []
  for (const theme of ['dark', 'light'] as const) {
    await showTheme(page, theme)
    const violations = await page.evaluate(async (runOnly) => {
      const inPage = (window as unknown as { axe: typeof axe }).axe
      return (await inPage.run({ runOnly, resultTypes: ['violations'] })).violations
    }, STANDARDS)
    for (const { id, nodes } of violations) {
      for (const { target, failureSummary } of nodes) {
        lines.push(`${theme}: ${id} at ${target.join(' ')}: ${failureSummary?.replace(/\s+/g, ' ')}`)
      }
    }
  }
  return lines
}
