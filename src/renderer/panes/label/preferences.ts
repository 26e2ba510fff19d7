import { useQuery } from '@tanstack/react-query'
import { api } from '../../backend/client.ts'
import { createStore, useStore, type Store } from '../../hooks/store.ts'

/** A setting of this person's, kept in the browser. */
function preference(name: string, initial: string): Store<string> {
  const store = createStore(localStorage.getItem(name) ?? initial)
  store.subscribe(() => localStorage.setItem(name, store.get()))
  return store
}

export const nameStore = preference('labeller', '')
/** How many sentences each demonstration should have. */
export const wantedStore = preference('sentences wanted', '5')

export function useDefaultAuthor(): string {
  return useQuery({ queryKey: ['author'], queryFn: () => api.labels.defaultAuthor(), staleTime: 'static' }).data ?? ''
}

export function useAuthor(): string {
  const fallback = useDefaultAuthor()
  return useStore(nameStore).trim() || fallback
}

export const useWanted = (): number => Math.max(0, Math.floor(Number(useStore(wantedStore)) || 0))
