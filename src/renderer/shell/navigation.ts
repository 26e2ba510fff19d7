import { createContext } from 'react'

/** Shows the pane of that name. */
export const ShowPane = createContext<(name: string) => void>(() => {})
