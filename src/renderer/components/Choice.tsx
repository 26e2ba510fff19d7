import type { ComponentProps, ReactNode } from 'react'
import './choice.css'

interface Props extends ComponentProps<'input'> {
  label: string
  detail?: string
}

/** A checkbox with its label. */
export function Choice({ label, detail, ...rest }: Props): ReactNode {
  return (
    <label className="choice row">
      <input type="checkbox" {...rest} />
      <span className="clipped">
        {label} <span className="muted small">{detail}</span>
      </span>
    </label>
  )
}

export function Checklist({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <fieldset className="checklist" aria-label={title}>
      <h3>{title}</h3>
      <div className="scroll">{children}</div>
    </fieldset>
  )
}
