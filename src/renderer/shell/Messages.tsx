import { X } from 'lucide-react'
import { useEffect, type ReactNode } from 'react'
import type { Job } from '../../main/api/jobs.ts'
import { api, jobsStore, lostStore } from '../backend/client.ts'
import { attempt, messageStore } from '../backend/messages.ts'
import { Button } from '../components/Button.tsx'
import { Notice } from '../components/Notice.tsx'
import { Share } from '../components/Share.tsx'
import { useStore } from '../hooks/store.ts'

const SHOWN_MS = 6000
/** A long message stays for as long as it takes to read. */
const CHARACTER_MS = 70

function Progress({ job: { id, stage, fraction } }: { job: Job }): ReactNode {
  return (
    <div className="job card row">
      <div className="row" role="progressbar" aria-label={stage} aria-valuenow={Math.round(100 * fraction)}>
        <p className="job-stage clipped">{stage}</p>
        <Share value={fraction} />
      </div>
      <Button look="quiet" onClick={() => attempt(() => api.jobs.cancel({ id }))}>
        Cancel
      </Button>
    </div>
  )
}

/** Running jobs and the last result, over whichever screen is up. A failure stays until it is dismissed. */
export function Messages(): ReactNode {
  const jobs = useStore(jobsStore)
  const message = useStore(messageStore)
  const lost = useStore(lostStore)
  useEffect(() => {
    if (!message || message.tone === 'bad') return undefined
    const timer = setTimeout(() => messageStore.set(null), Math.max(SHOWN_MS, CHARACTER_MS * message.text.length))
    return () => clearTimeout(timer)
  }, [message])

  return (
    <section className="messages" aria-label="Messages">
      <div className="jobs row">{!lost && jobs.map((job) => <Progress key={job.id} job={job} />)}</div>
      {/* Always there: a screen reader announces only what changes in a region that it already knows. */}
      <div aria-live="polite">
        {lost && <Notice tone="bad">{lost}</Notice>}
        {!lost && message && (
          <Notice tone={message.tone}>
            <div className="message row">
              <p className="grow">{message.text}</p>
              <Button look="quiet" icon={X} label="Dismiss" shortcut="X" onClick={() => messageStore.set(null)} />
            </div>
          </Notice>
        )}
      </div>
    </section>
  )
}
