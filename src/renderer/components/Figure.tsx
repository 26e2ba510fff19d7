import { useQuery } from '@tanstack/react-query'
import type { Layout } from 'plotly.js-dist-min'
import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react'
import type { Plot } from '../../core/experiments/figure-style.ts'
import { useStore } from '../hooks/store.ts'
import { themeStore, themeValue } from '../styles/theme.ts'

interface Props<Picked> {
  /** What the figure shows, for those who cannot see it. */
  label: string
  height: number
  /** Called again when it or the theme changes, so it may use `themeValue`. Keep it stable with `useCallback`. */
  plot: () => Plot
  /** Given the `customdata` of a point that is clicked. Offer the same to the keyboard elsewhere. */
  onPick?: (picked: Picked) => void
}

/** Plotly reads tags in every string that it draws: pass users' text through this. */
export function plainText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')
}

function themed(layout: Partial<Layout>): Partial<Layout> {
  const axis = {
    gridcolor: themeValue('line'),
    linecolor: themeValue('line-strong'),
    zeroline: false,
    automargin: true,
  }
  return {
    paper_bgcolor: 'transparent',
    plot_bgcolor: 'transparent',
    font: { family: themeValue('font'), size: 11, color: themeValue('muted') },
    colorway: ['accent', 'doubt', 'good', 'bad', 'muted'].map(themeValue),
    margin: { t: 8, r: 8, b: 40, l: 48 },
    showlegend: false,
    ...layout,
    xaxis: { ...axis, ...layout.xaxis },
    yaxis: { ...axis, ...layout.yaxis },
  }
}

/** A plotly figure in the page's theme. Plotly is large, so it loads with the first figure. */
export function Figure<Picked>({ label, height, plot, onPick }: Props<Picked>): ReactNode {
  const host = useRef<HTMLDivElement>(null)
  const theme = useStore(themeStore)
  const { data: plotly } = useQuery({
    queryKey: ['plotly'],
    queryFn: async () => (await import('plotly.js-basic-dist-min')).default,
    staleTime: 'static',
    structuralSharing: false,
  })
  const pick = useEffectEvent((picked?: Picked) => picked && onPick?.(picked))
  useEffect(() => {
    const element = host.current
    if (!plotly || !element) return undefined
    const { data, layout } = plot()
    void plotly
      .newPlot(element, data, { ...themed(layout), height }, { displayModeBar: false, responsive: true })
      .then((drawn) => {
        drawn.on('plotly_click', ({ points }) => pick(points[0]?.customdata as Picked))
        drawn.on('plotly_hover', ({ points }) =>
          element.toggleAttribute('data-pickable', Boolean(points[0]?.customdata)),
        )
        drawn.on('plotly_unhover', () => element.removeAttribute('data-pickable'))
      })
    return () => void plotly.purge(element)
  }, [plotly, plot, theme, height])
  return <div ref={host} role="img" aria-label={label} aria-busy={!plotly} style={{ height }} />
}
