import { OctagonX } from 'lucide-react'
import type { ReactNode } from 'react'
import { stopArm } from '../backend/arm.ts'
import { Button } from './Button.tsx'

export function StopButton(): ReactNode {
  return (
    <Button look="danger" icon={OctagonX} aria-keyshortcuts="Escape" onClick={stopArm}>
      Stop <kbd aria-hidden>Esc</kbd>
    </Button>
  )
}
