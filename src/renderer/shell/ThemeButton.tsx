import { Moon, Sun } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../components/Button.tsx'
import { useStore } from '../hooks/store.ts'
import { switchTheme, themeStore } from '../styles/theme.ts'

export function ThemeButton(): ReactNode {
  const isDark = useStore(themeStore) === 'dark'
  return (
    <Button
      look="quiet"
      icon={isDark ? Sun : Moon}
      label={isDark ? 'Light theme' : 'Dark theme'}
      onClick={switchTheme}
    />
  )
}
