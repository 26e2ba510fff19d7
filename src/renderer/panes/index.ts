import { Clapperboard, FlaskConical, Joystick, ListChecks, Shapes, Video, type LucideIcon } from 'lucide-react'
import type { ComponentType } from 'react'

export interface Pane {
  name: string
  icon: LucideIcon
  load: () => Promise<{ default: ComponentType }>
}

/** In the order of their tabs and number keys. A pane keeps its state while another is shown. */
export const PANES: Pane[] = [
  { name: 'Demonstrations', icon: Clapperboard, load: () => import('./demonstrations/Pane.tsx') },
  { name: 'Concepts', icon: Shapes, load: () => import('./concepts/Pane.tsx') },
  { name: 'Drive', icon: Joystick, load: () => import('./drive/Pane.tsx') },
  { name: 'Experiments', icon: FlaskConical, load: () => import('./experiments/Pane.tsx') },
  { name: 'Record', icon: Video, load: () => import('./record/Pane.tsx') },
  { name: 'Label', icon: ListChecks, load: () => import('./label/Pane.tsx') },
]

/** One at a time, while the page is idle, so that a pane shows at once when it is first chosen. */
export async function preloadPanes(): Promise<void> {
  for (const { load } of PANES) {
    await new Promise((resolve) => (globalThis.requestIdleCallback ?? requestAnimationFrame)(resolve))
    await load()
  }
}
