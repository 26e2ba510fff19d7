import { Crosshair, Grab, Power, RotateCcw, Siren, Unplug } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { LIMBS, type Limb } from '../../../core/robot/kinematics.ts'
import { SPEEDS } from '../../../core/robot/pace.ts'
import type { RobotAddress } from '../../../main/api/robot.ts'
import { api, robotStore } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Notice } from '../../components/Notice.tsx'
import { useStore } from '../../hooks/store.ts'

const STORED_MASTER = 'robot-master'

/** It remembers what this user last typed, and suggests no address of its own. */
function Connect(): ReactNode {
  const [ros, setRos] = useState('1')
  const [isConnecting, setConnecting] = useState(false)
  const connect = (form: FormData): void => {
    const address: RobotAddress = ros === '1' ? { ros: 1, master: `${form.get('master')}` } : { ros: 2 }
    if (address.ros === 1) localStorage.setItem(STORED_MASTER, address.master)
    setConnecting(true)
    attempt(() => api.robot.connect({ address, limb: form.get('limb') as Limb }).finally(() => setConnecting(false)))
  }
  return (
    <form
      className="stack loose"
      onSubmit={(event) => {
        event.preventDefault()
        connect(new FormData(event.currentTarget))
      }}
    >
      <h3>Connect a Baxter</h3>
      <p className="muted">
        The simulated arm is in use. A real one moves only after you connect, calibrate, enable it and confirm the move.
      </p>
      <div className="fields">
        <label>
          Link
          <select value={ros} onChange={({ target }) => setRos(target.value)}>
            <option value="1">ROS 1</option>
            <option value="2">ROS 2, through a bridge</option>
          </select>
        </label>
        {ros === '1' && (
          <label>
            ROS master
            <input
              name="master"
              required
              spellCheck={false}
              placeholder="http://HOST:11311"
              defaultValue={localStorage.getItem(STORED_MASTER) ?? ''}
            />
          </label>
        )}
        <label>
          Arm
          <select name="limb">
            {LIMBS.map((limb) => (
              <option key={limb}>{limb}</option>
            ))}
          </select>
        </label>
      </div>
      <div>
        <Button type="submit" look="primary" disabled={isConnecting}>
          {isConnecting ? 'Connecting…' : 'Connect'}
        </Button>
      </div>
    </form>
  )
}

/** The connection check, and the controls of a real robot. */
export function Robot({ onCalibrate }: { onCalibrate: () => void }): ReactNode {
  const status = useStore(robotStore)
  if (!status) return <Connect />
  const { limb, gripper = 'no', faults, speed, clockOffset, calibrationError, isLost } = status
  return (
    <>
      <div className="row">
        <h3 className="grow">
          Baxter: {limb} arm, {gripper} gripper
        </h3>
        <Button icon={Unplug} onClick={() => attempt(() => api.robot.disconnect())}>
          Disconnect
        </Button>
      </div>
      <div className="stack">
        {faults.length === 0 && <Notice tone="good">Ready. It moves when you confirm a move.</Notice>}
        {faults.map((fault) => (
          <Notice key={fault} tone={isLost ? 'bad' : 'doubt'}>
            {fault}
          </Notice>
        ))}
      </div>
      <div className="row wrap">
        <Button
          look="primary"
          icon={Power}
          disabled={speed !== undefined}
          onClick={() => attempt(() => api.robot.enable({}))}
        >
          Enable
        </Button>
        <select
          aria-label="Speed"
          disabled={speed === undefined}
          value={speed ?? SPEEDS[0]}
          onChange={({ target }) => attempt(() => api.robot.enable({ speed: Number(target.value) }))}
        >
          {SPEEDS.map((metres) => (
            <option key={metres} value={metres}>
              {Math.round(100 * metres)} cm/s
            </option>
          ))}
        </select>
        <Button icon={RotateCcw} onClick={() => attempt(() => api.robot.reset())}>
          Reset
        </Button>
      </div>
      <div className="row wrap">
        <Button icon={Grab} onClick={() => attempt(() => api.robot.calibrateGripper())}>
          Calibrate gripper
        </Button>
        <Button icon={Crosshair} onClick={onCalibrate}>
          Calibrate camera
        </Button>
      </div>
      <p className="muted small">
        {calibrationError !== null && `The camera is calibrated to within ${(1000 * calibrationError).toFixed(1)} mm. `}
        The robot’s clock is {Math.abs(clockOffset).toFixed(2)} s {clockOffset < 0 ? 'behind' : 'ahead'}, and recordings
        are corrected for it.
      </p>
      <div className="row">
        <Button look="danger" icon={Siren} onClick={() => attempt(() => api.robot.emergencyStop())}>
          E-stop
        </Button>
        <span className="muted small grow">Disables the robot, and its arms sink. Stop only holds still.</span>
      </div>
    </>
  )
}
