import { useMutation, useQuery } from '@tanstack/react-query'
import { useState, type ReactNode } from 'react'
import { describeOutcome } from '../../../core/scene/describe.ts'
import type { Proposal } from '../../../main/api/labels.ts'
import { api } from '../../backend/client.ts'
import { messageStore } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { counted } from '../../components/format.ts'
import { LongTable } from '../../components/LongTable.tsx'
import { Notice } from '../../components/Notice.tsx'
import { labelledQuery } from './labelled-query.ts'
import { useAuthor } from './preferences.ts'
import type { Queue } from './useQueue.ts'

/** With what happens in it, so that the pair can be judged from here. */
function Partner({ proposal: { demonstration, isSure } }: { proposal: Proposal }): ReactNode {
  const example = useQuery(labelledQuery(demonstration?.id)).data?.example
  if (!demonstration) return <span className="muted">None</span>
  return (
    <>
      {demonstration.name} {!isSure && <span className="badge">unsure</span>}
      <p className="muted small">{example?.scene && describeOutcome(example.scene, example)}</p>
    </>
  )
}

interface ProposalsProps {
  proposals: Proposal[]
  ticked: Set<Proposal>
  onTick: (ticked: Set<Proposal>) => void
}

function Proposals({ proposals, ticked, onTick }: ProposalsProps): ReactNode {
  const paired = proposals.filter(({ demonstration }) => demonstration)
  const isAll = ticked.size === paired.length
  const all = (
    <label className="row">
      <input type="checkbox" checked={isAll} onChange={() => onTick(new Set(isAll ? [] : paired))} />
      All
    </label>
  )
  return (
    <div className="listing panel card">
      <LongTable label="Proposed pairs" headings={[all, 'Command', 'Demonstration']} items={proposals}>
        {(proposal) => (
          <>
            <td>
              <input
                type="checkbox"
                aria-label={proposal.text}
                disabled={!proposal.demonstration}
                checked={ticked.has(proposal)}
                onChange={() => onTick(ticked.symmetricDifference(new Set([proposal])))}
              />
            </td>
            <td dir="auto">{proposal.text}</td>
            <td>
              <Partner proposal={proposal} />
            </td>
          </>
        )}
      </LongTable>
    </div>
  )
}

export function Pairing({ queue: { ids = [] }, onClose }: { queue: Queue; onClose: () => void }): ReactNode {
  const author = useAuthor()
  const [lines, setLines] = useState('')
  const [proposals, setProposals] = useState<Proposal[]>()
  const [ticked, tick] = useState(new Set<Proposal>())
  async function propose(): Promise<void> {
    const found = await api.labels.proposePairs({ queue: { ids }, lines })
    // With commands missing, the order alone cannot say where one belongs.
    const isOneEach = found.length === ids.length && found.every(({ demonstration }) => demonstration)
    tick(new Set(found.filter(({ isSure }) => isSure || isOneEach)))
    setProposals(found)
  }
  async function add(from: Proposal[]): Promise<void> {
    const sentences = from
      .filter((proposal) => ticked.has(proposal))
      .map(({ demonstration, text }) => ({ demonstration: demonstration!.id, text }))
    await api.labels.add({ author, sentences })
    messageStore.set({ tone: 'good', text: `Added ${counted(sentences.length, 'sentence')}.` })
    onClose()
  }
  const step = useMutation({ mutationFn: () => (proposals ? add(proposals) : propose()) })
  return (
    <Dialog
      title="Pair commands with demonstrations"
      onClose={onClose}
      onSubmit={() => step.mutate()}
      actions={
        <>
          {proposals && <Button onClick={() => setProposals(undefined)}>Back</Button>}
          <Button type="submit" look="primary" disabled={step.isPending || (proposals && ticked.size === 0)}>
            {proposals ? `Add ${counted(ticked.size, 'sentence')}` : 'Propose'}
          </Button>
        </>
      }
    >
      {proposals ? (
        <>
          <p className="muted">Tick the pairs to add. An unsure one rests mostly on its place in the order.</p>
          <Proposals proposals={proposals} ticked={ticked} onTick={tick} />
        </>
      ) : (
        <>
          <p className="muted">
            Give the commands in the order that they were said, one on each line. Some may be missing. They are spread
            over the {counted(ids.length, 'demonstration')} in the queue, so search for one recording first.
          </p>
          <textarea
            data-first
            dir="auto"
            rows={12}
            aria-label="Commands"
            value={lines}
            onChange={({ target }) => setLines(target.value)}
          />
        </>
      )}
      {step.error && <Notice tone="bad">{step.error.message}</Notice>}
    </Dialog>
  )
}
