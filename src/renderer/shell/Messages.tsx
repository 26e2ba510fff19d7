import { X } from 'lucide-react'
import { useEffect, type ReactNode } from 'react'
import { api, jobsStore, lostStore } from '../backend/client.ts'
import { attempt, messageStore } from '../backend/messages.ts'
import { Button } from '../components/Button.tsx'
import { Notice } from '../components/Notice.tsx'
import { Share } from '../components/Share.tsx'
import { useStore } from '../hooks/store.ts'

const SHOWN_MS = 6000

/** Running jobs and the last result, over whichever screen is up. A failure stays until it is dismissed. */
export function Messages(): ReactNode {
  const jobs = useStore(jobsStore)
  const message = useStore(messageStore)
  const lost = useStore(lostStore)
  useEffect(() => {
    if (!message || message.tone === 'bad') return undefined
    const timer = setTimeout(() => messageStore.set(null), SHOWN_MS)
    return () => clearTimeout(timer)
  }, [message])

  if (lost) {
    return (
      <div className="messages">
        <Notice tone="bad">{lost}</Notice>
      </div>
    )
  }
  return (
    <div className="messages stack">
      {jobs.map(({ id, stage, fraction }) => (
        <div key={id} className="job card row">
          <div className="grow" role="progressbar" aria-label={stage} aria-valuenow={Math.round(100 * fraction)}>
            <p className="job-stage clipped">{stage}</p>
            <Share value={fraction} />
          </div>
          <Button onClick={() => attempt(() => api.jobs.cancel({ id }))}>Cancel</Button>
        </div>
      ))}
      {message && (
        <Notice tone={message.tone}>
          <div className="message row">
            <p className="grow scroll">{message.text}</p>
            <Button look="quiet" icon={X} label="Dismiss" shortcut="X" onClick={() => messageStore.set(null)} />
          </div>
        </Notice>
      )}
    </div>
  )
}
