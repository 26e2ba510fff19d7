// Stored ccg models address their weights by these hashes, so both functions must stay as they are.

/** Order matters. The result has 30 bits, which JavaScript engines keep unboxed. */
export function mix(hash: number, value: number): number {
  let mixed = Math.imul(hash, 0x2c1b3c6d) + value + 0x297a2d39
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b)
  return (mixed ^ (mixed >>> 13)) & 0x3fffffff
}

export function hashText(text: string): number {
  let hash = 1
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at))
  return hash
}
