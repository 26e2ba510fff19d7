// Segmenting the mOSD scenes, and normals with FPFH, beside PCL. One core each, in processor time, without file reading.
// Usage: node bench/vision.ts
import { execFileSync } from 'node:child_process'
import { hash } from 'node:crypto'
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, parse } from 'node:path'
import { detect } from '../src/core/vision/detect.ts'
import { FPFH_BINS, fpfhOf, thinOut } from '../src/core/vision/fpfh.ts'
import { segment } from '../src/core/vision/segmentation/segment.ts'
import { readPcd } from '../src/formats/pcd.ts'
import { dataPath, sharedPath } from '../test/corpora/shared.ts'
import { timed } from './timing/processor.ts'

const PCL = join(import.meta.dirname, '../.peers/pcl')
const SOURCE = join(import.meta.dirname, 'vision.cpp')
const PEER = join(PCL, `vision-${hash('sha1', readFileSync(SOURCE))}`)
const LIBRARIES = ['common', 'io', 'features', 'search', 'kdtree', 'octree', 'segmentation', 'sample_consensus']
const REPEATS = 5
/** The share of a histogram that may lie in other bins than PCL's, on average. */
const TOLERANCE = 0.01

function buildPeer(): void {
  const run = (program: string, ...words: string[]): unknown => execFileSync(program, words, { stdio: 'inherit' })
  if (!existsSync(PCL))
    run('micromamba', 'create', '-yq', '-p', PCL, '-c', 'conda-forge', 'pcl=1.15', 'eigen', 'libboost-headers')
  const includes = ['', 'pcl-1.15', 'eigen3'].flatMap((folder) => ['-isystem', join(PCL, 'include', folder)])
  const links = [`-L${PCL}/lib`, `-Wl,-rpath,${PCL}/lib`, ...LIBRARIES.map((name) => `-lpcl_${name}`)]
  run('g++', '-O2', '-DNDEBUG', '-std=c++17', SOURCE, '-o', PEER, ...includes, ...links)
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length

/** Milliseconds: the mean over the inputs of the least of several runs, as the peer is timed. */
function ours<T>(inputs: T[], work: (input: T) => unknown): number {
  const least = inputs.map(() => Infinity)
  // The first rounds let the compiler warm up, as it has after a second of video.
  for (let round = -2; round < REPEATS; round++) {
    for (const [at, input] of inputs.entries()) {
      const { seconds } = timed(() => work(input))
      if (round >= 0) least[at] = Math.min(least[at], 1000 * seconds)
    }
  }
  return mean(least)
}

function theirs(task: string, files: string[]): number {
  const env = { OMP_NUM_THREADS: '1' }
  return mean(
    execFileSync(PEER, [task, String(REPEATS), folder, ...files], { env })
      .toString()
      .trim()
      .split('\n')
      .map(Number),
  )
}

function row(own: number, peer: number): Record<string, number> {
  return {
    'our ms': Number(own.toFixed(2)),
    'PCL ms': Number(peer.toFixed(2)),
    'times faster': Number((peer / own).toFixed(1)),
  }
}

if (!existsSync(PEER)) buildPeer()
const folder = mkdtempSync(join(tmpdir(), 'groundwork-vision-'))
const files = readdirSync(dataPath('mosd'))
  .filter((name) => name.endsWith('.pcd'))
  .map((name) => dataPath('mosd', name))
const inFolder = (file: string, ending: string): string => join(folder, parse(file).name + ending)
const score = (): string =>
  execFileSync(process.execPath, [sharedPath('tools/score-objects.mjs'), dataPath('mosd'), folder])
    .toString()
    .trim()
const clouds = await Promise.all(files.map(readPcd))

const lccp = theirs('segment', files)
console.log(`PCL:  ${score()}`)
const objects = clouds.map((cloud, at) => {
  const { labels } = segment(cloud)
  writeFileSync(inFolder(files[at], '.u16'), labels)
  const points = thinOut(cloud.xyz.filter((_, index) => labels[Math.floor(index / 3)] > 0))
  writeFileSync(inFolder(files[at], '.f32'), points)
  return points
})
console.log(`Ours: ${score()}`)

const thousands = mean(objects.map(({ length }) => length / 3000))
console.table({
  'table and objects, a frame': row(ours(clouds, segment), lccp),
  'the same, with colour, box and FPFH (PCL without)': row(ours(clouds, detect), lccp),
  'normals and FPFH, 1,000 points': row(
    ours(objects, fpfhOf) / thousands,
    theirs(
      'fpfh',
      files.map((file) => inFolder(file, '.f32')),
    ) / thousands,
  ),
})

const moved = mean(
  objects.map((points, at) => {
    const peer = new Float32Array(new Uint8Array(readFileSync(inFolder(files[at], '.fpfh'))).buffer)
    const gap = fpfhOf(points).reduce((sum, value, bin) => sum + Math.abs(value - peer[bin]), 0)
    return (gap * FPFH_BINS) / peer.length / 600
  }),
)
console.log(`${(100 * moved).toFixed(3)}% of a point's histogram lies in other bins than PCL's.`)
if (!(moved < TOLERANCE)) process.exitCode = 1
rmSync(folder, { recursive: true })
