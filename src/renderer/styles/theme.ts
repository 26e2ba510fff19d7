import { createStore } from '../hooks/store.ts'

type Theme = 'light' | 'dark'

const STORED_THEME = 'theme'
const systemIsDark = matchMedia('(prefers-color-scheme: dark)')

const systemTheme = (): Theme => (systemIsDark.matches ? 'dark' : 'light')

export const themeStore = createStore<Theme>('light')

function applyTheme(): void {
  const theme = (localStorage.getItem(STORED_THEME) as Theme | null) ?? systemTheme()
  document.documentElement.dataset.theme = theme
  themeStore.set(theme)
}

/** Switching back to the system's theme follows the system again. */
export function switchTheme(): void {
  const next = themeStore.get() === 'dark' ? 'light' : 'dark'
  if (next === systemTheme()) localStorage.removeItem(STORED_THEME)
  else localStorage.setItem(STORED_THEME, next)
  applyTheme()
}

/** A value of theme.css, for what CSS cannot paint. */
export function themeValue(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`)
}

systemIsDark.addEventListener('change', applyTheme)
applyTheme()
