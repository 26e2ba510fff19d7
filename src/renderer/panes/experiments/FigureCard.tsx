import { Download } from 'lucide-react'
import { useCallback, type ReactNode } from 'react'
import { PRINT_INK, type ResultFigure } from '../../../core/experiments/figure-style.ts'
import { imageOptions } from '../../../core/experiments/figures.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Figure } from '../../components/Figure.tsx'
import { themeValue } from '../../styles/theme.ts'

/** Black on white, whatever the page's theme. */
async function save(figure: ResultFigure, format: 'svg' | 'png'): Promise<void> {
  const { default: plotly } = await import('plotly.js-dist-min')
  await plotly.downloadImage(figure.plot(PRINT_INK), imageOptions(figure, format))
}

export function FigureCard({ figure }: { figure: ResultFigure }): ReactNode {
  const plot = useCallback(() => {
    const [text, grid, paper, font] = ['text', 'line', 'surface', 'font'].map(themeValue)
    return figure.plot({ text, grid, paper, font })
  }, [figure])
  return (
    <figure className="stack">
      <Figure label={figure.caption} height={figure.height} plot={plot} />
      <figcaption className="row">
        <span className="grow muted small">{figure.caption}</span>
        {(['svg', 'png'] as const).map((format) => (
          <Button key={format} look="quiet" icon={Download} onClick={() => attempt(() => save(figure, format))}>
            {format.toUpperCase()}
          </Button>
        ))}
      </figcaption>
    </figure>
  )
}
