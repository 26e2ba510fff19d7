import { bytes } from './lzf.generated.ts'

/** The most that LZF can shrink data: a run of 264 bytes takes 3. */
const BEST_RATIO = 88
/** The kernel copies whole vectors, which may reach this far past the end of a run. */
const SPARE = 32
const PAGE = 65_536

interface Kernel {
  memory: WebAssembly.Memory
  inflate(input: number, inputEnd: number, output: number, outputEnd: number): number
}

/** Held weakly, so that the memory taken by one large cloud is given back. */
let latest: WeakRef<Kernel> | undefined

/** Gives nothing unless the input unpacks to exactly `size` bytes. The next call overwrites the result. */
export function inflateLzf(input: Uint8Array, size: number): Uint8Array | undefined {
  if (size > BEST_RATIO * input.length) return undefined
  const kernel =
    latest?.deref() ?? (new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports as unknown as Kernel)
  latest = new WeakRef(kernel)
  const { memory } = kernel
  const output = input.length + SPARE
  memory.grow(Math.max(0, Math.ceil((output + size + SPARE - memory.buffer.byteLength) / PAGE)))
  new Uint8Array(memory.buffer).set(input)
  return kernel.inflate(0, input.length, output, output + size)
    ? new Uint8Array(memory.buffer, output, size)
    : undefined
}
