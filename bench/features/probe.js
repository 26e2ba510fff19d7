// Loaded into the program under test: tells what it has used when asked, and as it ends.
// Plain JavaScript, since stripping types would add to the start-up that is being timed.
import { readFileSync } from 'node:fs'

function report() {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage()
  // On Linux, maxRSS starts from that of the parent process.
  const kilobytes =
    process.platform === 'linux' ? /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1] : maxRSS
  process.send({ processorSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMegabytes: kilobytes / 1024 })
}

if (process.send) process.on('message', report).on('exit', report).channel.unref()
