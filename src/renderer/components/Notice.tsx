import { CircleCheck, CircleHelp, CircleX, Info } from 'lucide-react'
import type { ReactNode } from 'react'

const ICONS = { plain: Info, good: CircleCheck, doubt: CircleHelp, bad: CircleX }

export type Tone = keyof typeof ICONS

export function Notice({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  const Icon = ICONS[tone]
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div className="stack grow">{children}</div>
    </div>
  )
}
