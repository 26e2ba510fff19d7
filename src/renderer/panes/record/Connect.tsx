import { Cable, Gamepad2, Network, Video } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import type { CameraChoice } from '../../../main/api/capture.ts'
import { api } from '../../backend/client.ts'
import { attempt } from '../../backend/messages.ts'
import { Button } from '../../components/Button.tsx'
import { Dialog } from '../../components/Dialog.tsx'
import { Empty } from '../../components/Empty.tsx'

type RosChoice = Extract<CameraChoice, { kind: 'ros' }>

const STORED_ROS = 'ros-camera'

/** It remembers what this user last typed, and suggests no address of its own. */
function RosDialog({ onClose, onChoose }: { onClose: () => void; onChoose: (choice: RosChoice) => void }): ReactNode {
  const last: Partial<RosChoice> = JSON.parse(localStorage.getItem(STORED_ROS) ?? '{}')
  const submit = (form: FormData): void => {
    const choice: RosChoice = {
      kind: 'ros',
      master: `${form.get('master')}`,
      topics: `${form.get('topics')}`,
      compressed: form.has('compressed'),
    }
    localStorage.setItem(STORED_ROS, JSON.stringify(choice))
    onClose()
    onChoose(choice)
  }
  return (
    <Dialog
      title="A camera on ROS 1"
      onClose={onClose}
      onSubmit={submit}
      actions={
        <Button type="submit" look="primary">
          Connect
        </Button>
      }
    >
      <div className="fields">
        <label>
          ROS master
          <input
            data-first
            name="master"
            required
            spellCheck={false}
            placeholder="http://HOST:11311"
            defaultValue={last.master}
          />
        </label>
        <label>
          Topics
          <input
            name="topics"
            spellCheck={false}
            placeholder="Any camera’s; or a prefix, such as /kinect2/qhd"
            defaultValue={last.topics}
          />
        </label>
      </div>
      <label className="row">
        <input type="checkbox" name="compressed" defaultChecked={last.compressed} />
        Use the compressed topics, for a slow network
      </label>
    </Dialog>
  )
}

export function Connect(): ReactNode {
  const [isAsking, setAsking] = useState(false)
  const [isConnecting, setConnecting] = useState(false)
  const connect = (choice: CameraChoice): void => {
    setConnecting(true)
    attempt(() => api.capture.connect(choice).finally(() => setConnecting(false)))
  }
  return (
    <>
      <Empty
        icon={Video}
        title={isConnecting ? 'Waiting for the first frame…' : 'Connect a camera'}
        advice="Aim it down at the table, and keep it still. With no camera at hand, demonstrate in the simulator by dragging objects."
      >
        <Button
          icon={Gamepad2}
          look="primary"
          shortcut="M"
          disabled={isConnecting}
          onClick={() => connect({ kind: 'simulator' })}
        >
          Simulator
        </Button>
        <Button icon={Cable} shortcut="V" disabled={isConnecting} onClick={() => connect({ kind: 'kinect' })}>
          Kinect v2
        </Button>
        <Button icon={Network} shortcut="O" disabled={isConnecting} onClick={() => setAsking(true)}>
          ROS topics
        </Button>
      </Empty>
      {isAsking && <RosDialog onClose={() => setAsking(false)} onChoose={connect} />}
    </>
  )
}
