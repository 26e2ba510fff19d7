import { Activity, useEffect, useState, type ReactNode } from 'react'
import { api, driveStore, lostStore, useProject } from '../../backend/client.ts'
import { reportFailure } from '../../backend/messages.ts'
import { useStore } from '../../hooks/store.ts'
import { NeedsModel } from '../../shell/NeedsModel.tsx'
import { Calibrate } from './Calibrate.tsx'
import './drive.css'
import { Drive } from './Drive.tsx'
import { Robot } from './Robot.tsx'

export default function DrivePane(): ReactNode {
  const state = useStore(driveStore)
  const project = useProject()
  const lost = useStore(lostStore)
  const [isCalibrating, setCalibrating] = useState(false)
  // The first scene depends on the project's demonstrations and its model.
  useEffect(() => void (project && !lost && api.drive.state().then(driveStore.set, reportFailure)), [project, lost])
  const robot = <Robot onCalibrate={() => setCalibrating(true)} />
  return (
    <>
      {isCalibrating && <Calibrate onClose={() => setCalibrating(false)} />}
      <Activity mode={isCalibrating ? 'hidden' : 'visible'}>
        <NeedsModel promise="You can then type a command, and watch the arm carry it out.">
          {(model) => state && <Drive model={model} state={state} robot={robot} />}
        </NeedsModel>
        {/* Teaching by hand comes before there is a model. */}
        {!project.selectedModel && (
          <section className="reading card padded stack loose scroll" aria-label="Real robot">
            <h2 className="unseen">Real robot</h2>
            {robot}
          </section>
        )}
      </Activity>
    </>
  )
}
