// The commands for what the Label pane takes in and gives out.
import { Command, InvalidArgumentError, Option } from 'commander'
import { InputError } from '../../core/errors.ts'
import { describeConflict, describeImport, describeMerge, describeTakes } from '../../core/labelling/reports.ts'
import { TRAIN_ROBOTS_CREDIT } from '../../core/labelling/train-robots-source.ts'
import { defaultAuthor } from '../../main/author.ts'
import type { QueueQuery } from '../../main/store/queue.ts'
import { counted, say, showProgress } from '../messages.ts'
import { path, wholeNumberUpTo } from '../options.ts'

interface Options {
  project: string
  out: string
  by: string
  search?: string
  fewerThan?: number
  part?: [number, number]
}

function places(text: string): [number, number] {
  const [first, last] = /^(\d+)-(\d+)$/.exec(text)?.slice(1).map(Number) ?? []
  if (first >= 1 && last >= first) return [first, last]
  throw new InvalidArgumentError('Give the first and last places, counted from 1, as in 11-20.')
}

const onProject = (name: string, description: string): Command =>
  new Command(name).description(description).requiredOption('--project <DIR>', 'the project folder', path)

const onPart = (name: string, description: string): Command =>
  onProject(name, description)
    .option('--search <WORDS>', 'only demonstrations with these words in their name or in one sentence')
    .option('--fewer-than <N>', 'only demonstrations with fewer sentences than this', wholeNumberUpTo(1_000_000))
    .option('--part <FIRST-LAST>', 'of those that match, only these places, as in 11-20', places)

const queueOf = ({ search, fewerThan, part }: Options): QueueQuery =>
  fewerThan === undefined ? { search, part } : { search, part, filter: 'few', wanted: fewerThan }

const by = (): Option => new Option('--by <NAME>', 'who can undo this in the Label pane').default(defaultAuthor())

/** Text from someone else's file, with nothing that a terminal would obey. */
const plain = (text: string): string => text.replace(/\p{Cc}+/gu, ' ')

const importSentences = onProject('import-sentences', "add sentences from a spreadsheet or Mechanical Turk's results")
  .argument('<FILE>', 'CSV, TSV or XLSX', path)
  .option('--preview', 'print what would be added, and write nothing')
  .option('--skip-unusable', 'import the other rows if some cannot be used')
  .addOption(by())
  .action(async (file: string, options: Options & { preview?: boolean; skipUnusable?: boolean }) => {
    const { importSentenceFile } = await import('../../main/labelling/sentences.ts')
    const mode = options.preview ? 'preview' : options.skipUnusable ? 'usable' : 'whole'
    const report = await importSentenceFile({ project: options.project, path: file, author: options.by, mode })
    for (const { demonstration, text, writtenBy = '' } of options.preview ? report.sample : [])
      console.log([demonstration, text, writtenBy].map(plain).join('\t'))
    for (const { row, reason } of report.unusable) say(plain(`${file}, row ${row}: ${reason}`))
    say(describeImport(report))
    if (mode === 'whole' && !report.isWritten)
      throw new InputError(`${file}: nothing was imported. Mend those rows, or add --skip-unusable.`)
  })

const check = onPart('check', 'list the sentences that do not fit their demonstration, as CSV').action(
  async (options: Options) => {
    const { findMisfits } = await import('../../main/labelling/advice.ts')
    const misfits = await findMisfits({ project: options.project, queue: queueOf(options) }, showProgress())
    const rows = misfits.map(({ name, sentence, reason }) => [name, sentence.id, sentence.text, reason])
    await printTable([['demonstration', 'sentence_id', 'sentence', 'reason'], ...rows])
  },
)

const pair = onPart('pair', 'propose a demonstration for each command of a recording, as CSV for import-sentences')
  .argument('<FILE>', 'the commands in the order said, one on each line', path)
  .action(async (file: string, options: Options) => {
    const { proposePairs } = await import('../../main/labelling/advice.ts')
    const lines = await (await import('../../formats/sheet.ts')).readSavedText(file)
    const proposals = await proposePairs({ project: options.project, queue: queueOf(options), lines }, showProgress())
    const rows = proposals.map(({ demonstration, text, isSure }) => [demonstration?.name ?? '', text, String(isSure)])
    await printTable([['demonstration', 'sentence', 'sure'], ...rows])
  })

async function printTable(rows: string[][]): Promise<void> {
  process.stdout.write((await import('../../formats/sheet.ts')).printCsv(rows))
}

const turkBatch = onPart('turk-batch', 'write pictures, an input file and a template for Mechanical Turk')
  .requiredOption('--out <DIR>', 'a new folder', path)
  .requiredOption('--address <URL>', 'where you will put the pictures on the web')
  .action(async (options: Options & { address: string }) => {
    const { project, out, address } = options
    const { writeTurkBatch } = await import('../../main/labelling/turk-batch.ts')
    const { tasks } = await writeTurkBatch({ project, path: out, address, queue: queueOf(options) }, showProgress())
    say(`Wrote ${counted(tasks, 'task')} to ${out}.`)
  })

const handOver = onPart('hand-over', 'write demonstrations as one file, for a colleague to merge')
  .requiredOption('--out <FILE>', 'the file to write', path)
  .option('--no-recordings', 'leave out what the camera saw')
  .action(async (options: Options & { recordings: boolean }) => {
    const { project, out, recordings } = options
    const { handOver: write } = await import('../../main/labelling/hand-over.ts')
    const { demonstrations } = await write({ project, path: out, recordings, queue: queueOf(options) }, showProgress())
    say(`Wrote ${counted(demonstrations, 'demonstration')} to ${out}.`)
  })

const merge = onProject('merge', 'merge a hand-over file into a project, which is made if need be')
  .argument('<FILE>', 'a hand-over file', path)
  .addOption(by())
  .action(async (file: string, { project, by: author }: Options) => {
    const { mergeFile } = await import('../../main/labelling/hand-over.ts')
    const report = await mergeFile({ project, path: file, author }, showProgress())
    for (const conflict of report.conflicts) console.log(plain(describeConflict(conflict)))
    say(describeMerge(report))
  })

const backup = onProject('backup', 'copy a project, even while it is open')
  .requiredOption('--out <DIR>', 'a new folder', path)
  .action(async ({ project, out }: Options) => {
    await (await import('../../main/labelling/backup.ts')).backUp({ project, path: out }, showProgress())
    say(`Backed up ${project} to ${out}.`)
  })

const getTrainRobots = onProject('get-train-robots', 'download Train Robots, and import it with its official split')
  .addHelpText('after', `\n${TRAIN_ROBOTS_CREDIT}`)
  .action(async ({ project }: Options) => {
    say(TRAIN_ROBOTS_CREDIT)
    const { getTrainRobots: get } = await import('../../main/labelling/get-train-robots.ts')
    const { added, sentences } = await get({ project }, showProgress())
    say(`Added ${counted(added, 'demonstration')} with ${counted(sentences, 'sentence')} to ${project}.`)
  })

const emptyBin = onProject('empty-bin', 'delete the recordings of discarded takes, to get disk space back')
  .option('--yes', 'delete them; without this, they are only listed')
  .action(async ({ project, yes }: Options & { yes?: boolean }) => {
    const { withStore } = await import('../../main/store/database.ts')
    const { emptyTakeBin, listBinnedTakes } = await import('../../main/store/take-bin.ts')
    await withStore(project, (store) => {
      const takes = listBinnedTakes(store)
      for (const { name, isInUse } of takes) if (isInUse) say(`${plain(name)} stays: a demonstration still uses it.`)
      const unused = takes.filter(({ isInUse }) => !isInUse)
      const gone = yes ? emptyTakeBin(store, { ids: unused.map(({ id }) => id) }) : unused
      for (const { name, bytes } of gone) console.log(`${plain(name)}\t${bytes}`)
      if (gone.length === 0) say('There is nothing to delete.')
      else
        say(
          yes ? `Deleted ${describeTakes(gone)}.` : `Nothing was deleted. Add --yes to delete ${describeTakes(gone)}.`,
        )
    })
  })

export const labellingCommands = [
  importSentences,
  check,
  pair,
  turkBatch,
  handOver,
  merge,
  backup,
  emptyBin,
  getTrainRobots,
]
