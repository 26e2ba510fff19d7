/** The processor time that this process has used so far, in all of its threads. */
function processorSeconds(): number {
  const { user, system } = process.cpuUsage()
  return (user + system) / 1e6
}

export function timed<Result>(work: () => Result): { result: Result; seconds: number } {
  const start = processorSeconds()
  const result = work()
  return { result, seconds: processorSeconds() - start }
}
