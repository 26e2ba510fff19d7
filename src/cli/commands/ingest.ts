import { Command, InvalidArgumentError } from 'commander'
import { InputError } from '../../core/errors.ts'
import type { RecordingOptions } from '../../formats/recordings/recording.ts'
import { counted, say, showProgress } from '../messages.ts'
import { path, paths } from '../options.ts'

function rate(text: string): number {
  if (Number(text) > 0 && Number(text) <= 1000) return Number(text)
  throw new InvalidArgumentError('Give a number above 0, up to 1000.')
}

export const ingestCommand = new Command('ingest')
  .description('bring recordings into a project as takes, and find the demonstrations in them')
  .argument(
    '<PATH...>',
    'ROS 1 bags, MCAP or PCD files, or folders of colour and depth pictures or of PCD files',
    paths,
  )
  .requiredOption('--project <DIR>', 'the project folder; made if need be', path)
  .option('--topics <PREFIX>', 'of a bag or MCAP file, use only topics that start so, such as /kinect2/qhd')
  .option('--intrinsics <FILE>', 'for pictures: a calibration file or folder, or fx,fy,cx,cy', path)
  .option('--rate <HZ>', 'for numbered files: frames a second (default: 30)', rate)
  .action(async (sources: string[], { project, ...options }: RecordingOptions & { project: string }) => {
    const { importRecording, processTake } = await import('../../main/capture/intake.ts')
    const { describeLength } = await import('../../main/capture/meter.ts')
    const progress = showProgress()
    for (const source of sources) {
      const { take, isNew } = await importRecording(project, source, options, progress)
      say(
        isNew
          ? `${source} is now ${take.name}: ${describeLength(take.flow)}.`
          : `The project already has ${source}, as ${take.name}.`,
      )
      if (take.loss) say(take.loss)
      if (take.isProcessed || take.isDiscarded) continue
      const processed = await processTake(project, take.id, { progress }).catch((error) => {
        throw error instanceof InputError ? new InputError(`${source}: ${error.message}`) : error
      })
      say(`Found ${counted(processed.take.demonstrations, 'demonstration')} in ${take.name}.`)
    }
  })
