// AssemblyScript: unpacks LZF. src/formats/lzf.ts lays out the memory, with 32 spare bytes after input and output.

/** Whether the bytes from `read` to `inputEnd` unpack to exactly those from `output` to `outputEnd`. */
export function inflate(read: usize, inputEnd: usize, output: usize, outputEnd: usize): bool {
  let written = output
  while (read < inputEnd) {
    const code: usize = load<u8>(read++)
    if (code < 32) {
      if (read + code >= inputEnd || written + code >= outputEnd) return false
      // Whole vectors are copied. What goes past the run's end is overwritten by the next.
      v128.store(written, v128.load(read))
      v128.store(written, v128.load(read, 16), 16)
      read += code + 1
      written += code + 1
      continue
    }
    let end = written + (code >> 5) + 2
    if (code >> 5 === 7) end += load<u8>(read++)
    const back = ((code & 31) << 8) + load<u8>(read++) + 1
    if (read > inputEnd || back > written - output || end > outputEnd) return false
    if (back >= 16) for (; written < end; written += 16) v128.store(written, v128.load(written - back))
    else if (back >= 4) for (; written < end; written += 4) store<u32>(written, load<u32>(written - back))
    else for (; written < end; written++) store<u8>(written, load<u8>(written - back))
    written = end
  }
  return written === outputEnd
}
