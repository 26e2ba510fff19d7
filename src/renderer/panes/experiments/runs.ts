import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query'
import { useEffect } from 'react'
import type { DamagedRun, ListedExperiment, Report } from '../../../main/api/experiments.ts'
import { api, jobsStore, queries } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { useStore } from '../../hooks/store.ts'

const POLL_MS = 1000
const REPORT_MS = 10_000

export const refreshRuns = (): Promise<void> => queries.invalidateQueries({ queryKey: ['experiments'] })

/** Follows the trials as they finish, whichever page started them. */
export function useRuns(): (ListedExperiment | DamagedRun)[] | undefined {
  const running = useStore(jobsStore).filter(({ kind }) => kind === 'experiment').length
  useEffect(() => void refreshRuns(), [running])
  return useQuery({
    queryKey: ['experiments'],
    queryFn: () => api.experiments.list(),
    refetchInterval: running > 0 && POLL_MS,
  }).data
}

/** A report takes processor time from the trials, so while they run it is made only now and then. */
export function useReport({ id, finishedTrials, isRunning }: ListedExperiment): UseQueryResult<Report> {
  return useQuery({
    queryKey: ['experiment', id, isRunning && finishedTrials > 0 ? 'running' : finishedTrials],
    queryFn: () => api.experiments.report({ id }),
    placeholderData: keepPreviousData,
    refetchInterval: isRunning && REPORT_MS,
    meta: { quiet: true },
  })
}

/** Shows the run that `prepare` gives, and runs its remaining trials. */
export function start(prepare: () => Promise<{ id: string }>, onShow: (id: string) => void): void {
  attempt(async () => {
    const { id } = await prepare()
    const finished = api.experiments.run({ id })
    onShow(id)
    return finished.then(
      () => undefined,
      (error: Error) =>
        error.name === 'Cancelled'
          ? 'Stopped. The finished trials are kept, and Resume runs the rest.'
          : Promise.reject(error),
    )
  })
}
