import { useQuery } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import type { View } from '../../../main/api/takes.ts'
import { api } from '../../backend/client.ts'
import { Tabs } from '../../components/Tabs.tsx'
import { useKey } from '../../hooks/useKey.ts'
import { Live } from './Live.tsx'
import './record.css'
import { Review } from './Review.tsx'
import { TakeList } from './TakeList.tsx'

const VIEWS = [
  { name: 'Colour', view: 'colour', shortcut: 'Q' },
  { name: 'Depth', view: 'depth', shortcut: 'W' },
  { name: 'Cloud', view: 'cloud', shortcut: 'E' },
] as const

export default function RecordPane(): ReactNode {
  const { data: takes = [] } = useQuery({ queryKey: ['takes'], queryFn: () => api.takes.list() })
  const [shown, show] = useState<string | null>(null)
  const [view, setView] = useState<View>('colour')
  useKey('Q', () => setView('colour'))
  useKey('W', () => setView('depth'))
  useKey('E', () => setView('cloud'))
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
      <TakeList takes={takes} shown={shown} onShow={show} />
      {shown ? (
        <Review key={shown} id={shown} view={view} viewTabs={viewTabs} />
      ) : (
        <Live takes={takes} view={view} viewTabs={viewTabs} />
      )}
    </>
  )
}
