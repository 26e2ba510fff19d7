import { Clapperboard, FlaskConical, Joystick, ListChecks, Shapes, Video, type LucideIcon } from 'lucide-react'
import { lazy, type ComponentType } from 'react'

interface Pane {
  name: string
  icon: LucideIcon
  View: ComponentType
}

/** In the order of their tabs and number keys. A pane keeps its state while another is shown. */
export const PANES: Pane[] = [
  { name: 'Demonstrations', icon: Clapperboard, View: lazy(() => import('./demonstrations/Pane.tsx')) },
  { name: 'Concepts', icon: Shapes, View: lazy(() => import('./concepts/Pane.tsx')) },
  { name: 'Drive', icon: Joystick, View: lazy(() => import('./drive/Pane.tsx')) },
  { name: 'Experiments', icon: FlaskConical, View: lazy(() => import('./experiments/Pane.tsx')) },
  { name: 'Record', icon: Video, View: lazy(() => import('./record/Pane.tsx')) },
  { name: 'Label', icon: ListChecks, View: lazy(() => import('./label/Pane.tsx')) },
]
