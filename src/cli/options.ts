import { InvalidArgumentError } from 'commander'

export function wholeNumberUpTo(max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= max) return Number(text)
    throw new InvalidArgumentError(`Give a whole number from 0 to ${max}.`)
  }
}

/** An unset shell variable gives an empty path, which would mean the current folder. */
export function path(text: string): string {
  if (text === '') throw new InvalidArgumentError('Give a path.')
  return text
}

/** For an option or argument that may be given many times. */
export function paths(text: string, earlier: string[] = []): string[] {
  return [...earlier, path(text)]
}
