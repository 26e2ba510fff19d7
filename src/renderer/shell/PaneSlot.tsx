import { useQuery } from '@tanstack/react-query'
import { Activity, type ReactNode } from 'react'
import { useStore } from '../hooks/store.ts'
import { useKey } from '../hooks/useKey.ts'
import type { Pane } from '../panes/index.ts'
import { paneStore } from './navigation.ts'
import { PaneBoundary } from './PaneBoundary.tsx'

/** Empty until its pane is first shown. The pane then keeps its state while hidden, but runs no effects. */
export function PaneSlot({ pane: { name, load }, shortcut }: { pane: Pane; shortcut: string }): ReactNode {
  const isShown = useStore(paneStore) === name
  useKey(shortcut, () => paneStore.set(name))
  // Not React's `lazy`, which holds even a loaded pane back for 300 ms.
  const { data: View } = useQuery({
    queryKey: ['pane', name],
    queryFn: async () => (await load()).default,
    enabled: isShown,
    staleTime: 'static',
  })
  if (!View) return null
  return (
    <Activity mode={isShown ? 'visible' : 'hidden'}>
      <div className="pane" role="tabpanel" aria-label={name}>
        <PaneBoundary>
          <View />
        </PaneBoundary>
      </div>
    </Activity>
  )
}
