import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

interface Props {
  icon: LucideIcon
  title: string
  /** What to do first. */
  advice: string
  children?: ReactNode
}

export function Empty({ icon: Icon, title, advice, children }: Props): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      <p className="muted">{advice}</p>
      {children && <div className="row">{children}</div>}
    </div>
  )
}
