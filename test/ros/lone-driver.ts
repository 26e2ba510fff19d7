// Moves the stand-in from a process of its own, for a test to kill.
import { connectArm, RED_ON_BLUE, watch } from './baxter.ts'

const { master, calibration, scene } = JSON.parse(process.argv[2])
const arm = await connectArm(master, { calibration, see: async () => scene })
await arm.robot.enable(0.05)
console.log(await watch(arm, await arm.look(), RED_ON_BLUE).ended)
await arm.close()
