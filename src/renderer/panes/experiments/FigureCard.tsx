import { Download } from 'lucide-react'
import { useCallback, type ReactNode } from 'react'
import type { FailureFilter } from '../../../core/experiments/failure-filter.ts'
import { FIGURE_FORMATS, type FigureFormat, type ResultFigure } from '../../../core/experiments/figure-style.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Figure } from '../../components/Figure.tsx'
import { themeValue } from '../../styles/theme.ts'
import { download } from './download.ts'

/** The backend draws it, so it is the very file that the command writes. */
async function save(id: string, figure: string, format: FigureFormat): Promise<void> {
  const bytes = atob(await api.experiments.figure({ id, figure, format }))
  download(
    `${figure}.${format}`,
    Uint8Array.from(bytes, (byte) => byte.charCodeAt(0)),
  )
}

interface Props {
  id: string
  figure: ResultFigure
  onOpen: (filter: FailureFilter) => void
}

export function FigureCard({ id, figure, onOpen }: Props): ReactNode {
  const plot = useCallback(() => {
    const [text, grid, paper, font] = ['text', 'line', 'surface', 'font'].map(themeValue)
    return figure.plot({ text, grid, paper, font })
  }, [figure])
  return (
    <figure className="stack">
      <Figure label={figure.caption} height={figure.height} plot={plot} onPick={onOpen} />
      <figcaption className="row">
        <span className="grow muted small">{figure.caption}</span>
        {FIGURE_FORMATS.map((format) => (
          <Button
            key={format}
            look="quiet"
            icon={Download}
            onClick={() => attempt(() => save(id, figure.name, format))}
          >
            {format.toUpperCase()}
          </Button>
        ))}
      </figcaption>
    </figure>
  )
}
