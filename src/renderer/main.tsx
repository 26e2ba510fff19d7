import '@fontsource-variable/inter/index.css'
import './styles/theme.css'
import './styles/base.css'
import './styles/controls.css'
import { QueryClientProvider } from '@tanstack/react-query'
import { createRoot } from 'react-dom/client'
import { queries } from './backend/client.ts'
import { preloadPanes } from './panes/index.ts'
import { App } from './shell/App.tsx'

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queries}>
    <App />
  </QueryClientProvider>,
)
// A pane that cannot be loaded says so when it is chosen.
preloadPanes().catch(() => {})
