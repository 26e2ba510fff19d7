import type { ComponentProps, ReactNode } from 'react'

interface Props extends ComponentProps<'button'> {
  text: string | null
  generated: boolean
}

/** A sentence to choose from a list. One that the simulator wrote says so. */
export function SentenceButton({ text, generated, ...rest }: Props): ReactNode {
  return (
    <button type="button" className="item row" {...rest}>
      <bdi className="grow">{text}</bdi>
      {generated && <span className="badge">generated</span>}
    </button>
  )
}
