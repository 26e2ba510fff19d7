/** The most that any input may hold. docs/formats.md has the same table, with what happens past each limit. */
export const LIMITS = {
  /** A file that is read whole, and what a workbook unpacks to. Recordings are read in pieces, and may be any size. */
  fileBytes: 500e6,
  fileLines: 5e6,
  /** Brackets inside brackets: in JSON, trees and logical forms. */
  nesting: 200,

  sceneObjects: 1000,
  featureLength: 4096,
  /** Far beyond any real measure, and small enough that sums of squares stay finite. */
  magnitude: 1e12,

  /** As typed in the window. A file's sentences go by their words. */
  sentenceCharacters: 10_000,
  sentenceWords: 150,
  /** A longer run with no space in it is cut into several words. */
  wordCharacters: 1000,
  /** The ccg chart grows with the cube of the length. */
  parsedWords: 50,

  /** One logical form, tree or lexicon line. */
  formCharacters: 100_000,
  /** Constants, variables and lambdas, once the form is reduced. */
  formParts: 2000,
  /** One type, or one category's syntax. */
  typeCharacters: 500,
  types: 2000,

  /** One call from a page to `groundwork serve`. */
  callBytes: 4 * 2 ** 20,

  tableCells: 10e6,
  /** Above a table's headings. */
  titleRows: 1000,

  cloudPoints: 10e6,
  picturePixels: 50e6,
  calibrationBytes: 100e3,
  cameraTopics: 500,
  /** One record of a bag or MCAP file, packed or unpacked. */
  recordBytes: 2 ** 30,
} as const
