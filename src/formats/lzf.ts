/** The most that LZF can shrink data: a run of 264 bytes takes 3. */
const BEST_RATIO = 88

/** Gives nothing unless the input unpacks to exactly `size` bytes. */
export function inflateLzf(input: Uint8Array, size: number): Uint8Array | undefined {
  if (size > BEST_RATIO * input.length) return undefined
  const output = new Uint8Array(size)
  let [read, written] = [0, 0]
  while (read < input.length) {
    const code = input[read++]
    const isLiteral = code < 32
    let length = isLiteral ? code + 1 : (code >> 5) + 2
    if (!isLiteral && length === 9) length += input[read++]
    const source = isLiteral ? input : output
    let from = isLiteral ? read : written - ((code & 31) << 8) - input[read] - 1
    read += isLiteral ? length : 1
    if (read > input.length || from < 0 || written + length > size) return undefined
    while (length-- > 0) output[written++] = source[from++]
  }
  return written === size ? output : undefined
}
