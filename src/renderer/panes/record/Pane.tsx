import { useQuery } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import type { View } from '../../../main/api/takes.ts'
import { api, captureStore } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Tabs } from '../../components/Tabs.tsx'
import { useStore } from '../../hooks/store.ts'
import { useKey } from '../../hooks/useKey.ts'
import { Live } from './Live.tsx'
import './record.css'
import { Review } from './Review.tsx'
import { shownTakeStore } from './shown-take.ts'
import { TakeList } from './TakeList.tsx'

const VIEWS = [
  { name: 'Colour', view: 'colour', shortcut: 'Q' },
  { name: 'Depth', view: 'depth', shortcut: 'W' },
  { name: 'Cloud', view: 'cloud', shortcut: 'E' },
] as const

export default function RecordPane(): ReactNode {
  const { data: takes = [], isPending } = useQuery({ queryKey: ['takes'], queryFn: () => api.takes.list() })
  const wanted = useStore(shownTakeStore)
  // It may have been deleted, or be another project's.
  const shown = takes.some(({ id }) => id === wanted?.id) ? wanted : null
  const [view, setView] = useState<View>('colour')
  useKey('Q', () => setView('colour'))
  useKey('W', () => setView('depth'))
  useKey('E', () => setView('cloud'))
  // The pedal works while a take is being looked at, too.
  useKey(shown ? 'S' : undefined, () => {
    shownTakeStore.set(null)
    if (captureStore.get().camera) attempt(() => api.capture.toggle())
  })
  if (isPending) return null
  const viewTabs = (
    <Tabs
      label="View"
      tabs={VIEWS}
      chosen={VIEWS.find((tab) => tab.view === view)!.name}
      onChoose={(name) => setView(VIEWS.find((tab) => tab.name === name)!.view)}
    />
  )
  return (
    <>
      <TakeList takes={takes} shown={shown?.id ?? null} onShow={(id) => shownTakeStore.set(id ? { id } : null)} />
      {shown ? (
        <Review key={`${shown.id} ${shown.time}`} {...shown} view={view} viewTabs={viewTabs} />
      ) : (
        <Live takes={takes} view={view} viewTabs={viewTabs} />
      )}
    </>
  )
}
