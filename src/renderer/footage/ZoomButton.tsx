import { ZoomIn, ZoomOut } from 'lucide-react'
import type { ReactNode } from 'react'
import { Button } from '../components/Button.tsx'
import { createStore, useStore } from '../hooks/store.ts'

export const isWholeStore = createStore(false)

export function ZoomButton(): ReactNode {
  const isWhole = useStore(isWholeStore)
  return (
    <Button
      look="quiet"
      icon={isWhole ? ZoomIn : ZoomOut}
      label={isWhole ? 'Close in on the table' : 'Show the whole picture'}
      shortcut="0"
      onClick={() => isWholeStore.set(!isWhole)}
    />
  )
}
