import type { ReactNode } from 'react'
import { splitTypes } from '../../core/lambda/shorthand.ts'
import './meaning.css'

/** A logical form in full, with its types set back so that its constants can be read. */
export function Formula({ text }: { text: string }): ReactNode {
  return (
    <code className="formula">
      {splitTypes(text).map((piece, index) => (index % 2 === 0 ? <b key={index}>{piece}</b> : piece))}
    </code>
  )
}
