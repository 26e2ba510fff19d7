// The thread that talks to the robot. Nothing else runs here, so nothing else can delay a command or a stop.
import { setTimeout } from 'node:timers/promises'
import { parentPort } from 'node:worker_threads'
import type { Calibration } from '../../core/robot/calibration.ts'
import type { Limb } from '../../core/robot/kinematics.ts'
import type { Stretch } from '../../core/robot/route.ts'
import type { Vec3 } from '../../core/scene/scene.ts'
import { Driver, type DriverStatus } from './baxter/driver.ts'
import type { Hand } from './baxter/hand.ts'
import { openRos1 } from './baxter/ros1.ts'
import { openRos2 } from './baxter/ros2.ts'
import type { RobotAddress, Transport } from './baxter/transport.ts'
import { joinPeer } from './peer.ts'

const REPORT_MS = 50
/** Time for the command to hold to leave, before the link is closed. */
const LINGER_MS = 100

export interface RobotEvents {
  status(status: DriverStatus): void
  progress(stretch: number, tip: Vec3): void
}

let transport: Transport | undefined
let driver: Driver
let reported = ''

function report(): void {
  driver.watch()
  const { status, stretch } = driver
  if (stretch !== undefined) void main.$callEvent('progress', stretch, driver.hand.tip.origin)
  if (reported !== (reported = JSON.stringify(status))) void main.$callEvent('status', status)
}

/** The caller knows the new status by the time that it has its answer. */
const reporting = <T>(work: Promise<T>): Promise<T> => work.finally(report)

const calls = {
  async connect(address: RobotAddress, limb: Limb): Promise<void> {
    const lose = (message: string): void => driver?.lose(message)
    transport = await (address.ros === 1 ? openRos1(address.master, lose) : openRos2(lose))
    driver = new Driver(transport, limb)
    await driver.connect()
    report()
    setInterval(report, REPORT_MS)
  },
  calibrate(calibration: Calibration | undefined): void {
    driver.calibrate(calibration)
    report()
  },
  enable: (speed: number): Promise<void> => reporting(driver.enable(speed)),
  reset: (): Promise<void> => reporting(driver.reset()),
  emergencyStop: (): Promise<void> => reporting(driver.emergencyStop()),
  calibrateGripper: (): Promise<void> => reporting(driver.calibrateGripper()),
  feel: (): ReturnType<Driver['feel']> => driver.feel(),
  hand: (): Hand => driver.hand,
  plan: (route: Stretch[]): Promise<void> => driver.plan(route),
  run: (): Promise<'done' | 'stopped'> => reporting(driver.run()),
  attend: (): void => driver.attend(),
  stop: (): void => driver.stop(),
  async close(): Promise<void> {
    driver?.stop()
    await setTimeout(LINGER_MS)
    transport?.close()
    // The master is told in the background.
    await setTimeout(LINGER_MS)
  },
}

export type RobotCalls = typeof calls

const main = joinPeer<RobotEvents, RobotCalls>(calls, parentPort!, (message) => parentPort!.postMessage(message))
