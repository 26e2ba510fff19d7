// How soon Stop takes hold, and the longest gap in the stream, while learning loads every core.
// It needs Debian's ROS 1 packages, and runs itself in a network of its own.
import { spawnSync } from 'node:child_process'
import { availableParallelism, loadavg } from 'node:os'
import { join } from 'node:path'
import { isMainThread, Worker } from 'node:worker_threads'
import { joint } from '../src/core/learners/joint/index.ts'
import { SPEEDS } from '../src/core/robot/pace.ts'
import { sampleExamples } from '../src/core/simulator/sample.ts'
import { connectArm, RED_ON_BLUE, startBaxter, watch } from '../test/ros/baxter.ts'
import { startRoscore } from '../test/ros/roscore.ts'

const STOPS = 12

async function measure(): Promise<void> {
  const roscore = await startRoscore()
  const baxter = await startBaxter(roscore)
  await baxter.tidy()
  const arm = await connectArm(roscore.uri, baxter)
  const learners = Array.from({ length: availableParallelism() }, () => new Worker(import.meta.filename))
  const [delays, overruns, gaps]: number[][] = [[], [], []]
  try {
    for (let trial = 0; trial <= STOPS; trial++) {
      await baxter.tidy({ enabled: true })
      await baxter.settled()
      await arm.robot.enable(SPEEDS[0])
      const { ended } = watch(arm, await arm.look(), RED_ON_BLUE)
      const isStopped = trial < STOPS
      if (isStopped) {
        await Promise.race([ended, baxter.travelled(0.04)])
        gaps.push(1000 * (await baxter.set()).gap)
        await baxter.set({ measure: true })
      }
      const pressed = Date.now()
      if (isStopped) arm.stop()
      const outcome = await ended
      if (outcome !== (isStopped ? 'stopped' : 'done')) throw new Error(outcome)
      const { last_command_at: held, travel, gap } = await baxter.settled()
      gaps.push(1000 * gap)
      if (!isStopped) continue
      delays.push(1000 * held - pressed)
      overruns.push(1000 * travel)
    }
  } finally {
    await Promise.all([arm.close(), ...learners.map((learner) => learner.terminate())])
    await roscore.stop()
  }
  const spread = (values: number[]): string =>
    `median ${values.sort((a, b) => a - b)[values.length >> 1].toFixed(1)}, worst ${values.at(-1)!.toFixed(1)}`
  console.log(`${STOPS} stops and one whole move, beside ${learners.length} learners (load ${loadavg()[0].toFixed(1)})`)
  console.log(`Stop, until the robot has the command to hold (ms; limit 50): ${spread(delays)}`)
  console.log(`The hand's travel after Stop (mm): ${spread(overruns)}`)
  console.log(`Longest gap between commands (ms; limit 200): ${Math.max(...gaps).toFixed(1)}`)
}

if (!isMainThread) for (let seed = 1; ; seed++) joint.learn(sampleExamples(seed), { seed })
else if (process.argv.includes('--isolated')) await measure()
else {
  const command = [process.execPath, ...process.execArgv, import.meta.filename, '--isolated']
  process.exitCode =
    spawnSync(join(import.meta.dirname, '../test/ros/isolated.sh'), command, { stdio: 'inherit' }).status ?? 1
}
