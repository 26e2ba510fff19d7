/** The gap between two colours, in levels of 255, at which they are not alike at all. */
const COLOUR_SLACK = 70
/** Brightness counts for little, since shading changes it. */
const BRIGHTNESS = 0.35
/** A palette has 16 levels for each channel. */
const LEVELS = 16
/** A colour is in the palette if this many samples are within a level of it. */
const COMMON = 3

/** From 1 for the same colour down to 0, given the differences in red, green and blue. */
export function likeness(red: number, green: number, blue: number): number {
  const gap = Math.abs(red - green) + Math.abs(green - blue) + BRIGHTNESS * Math.abs(red + green + blue)
  return gap < COLOUR_SLACK ? 1 - (gap * gap) / (COLOUR_SLACK * COLOUR_SLACK) : 0
}

const levelsAround = (value: number): number[] =>
  [-1, 0, 1].map((step) => (value >> 4) + step).filter((level) => level >= 0 && level < LEVELS)

/** The colours of an object, wherever on it they are. */
export class Palette {
  readonly #counts = new Uint8Array(LEVELS ** 3)

  add(rgb: Uint8Array, pixel: number): void {
    const [reds, greens, blues] = [0, 1, 2].map((channel) => levelsAround(rgb[3 * pixel + channel]))
    for (const red of reds)
      for (const green of greens) for (const blue of blues) this.#counts[(red << 8) | (green << 4) | blue]++
  }

  /** How many of the samples are near the pixel's colour, or 0 if too few are. */
  weightOf(rgb: Uint8Array, pixel: number): number {
    const count = this.#counts[((rgb[3 * pixel] >> 4) << 8) | (rgb[3 * pixel + 1] & 0xf0) | (rgb[3 * pixel + 2] >> 4)]
    return count < COMMON ? 0 : count
  }
}
