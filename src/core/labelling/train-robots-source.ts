/** Where Train Robots is published, and how to know it. */
export interface CorpusSource {
  /** Of the folder. */
  address: string
  /** SHA-256, by the file's name. */
  hashes: Record<string, string>
  /** So many of the last commands are the official test set. */
  testCommands: number
}

export const TRAIN_ROBOTS: CorpusSource = {
  address:
    'https://raw.githubusercontent.com/wmattelaer/Thesis/533021cb11ecc44befccdb1f384f3c0529712034/train-robots/evaluation_data/',
  hashes: {
    'annotation.txt': '68b9d49b5e655d79a68a170922819d86dbe2f539478e50c658bc335a2c398ae0',
    'commands.txt': '8c21e82775629ab262aad6c51c5e85dfeb9052072f17db7db0327124d3434143',
    'configuration.txt': '31f260be96ad324ae9b92820237b8a27b0d5b36a4b611387a237d9b197990cdb',
  },
  testCommands: 909,
}

export const TRAIN_ROBOTS_CREDIT =
  'Train Robots was made by Kais Dukes for SemEval-2014 Task 6, with commands by the players of his game. ' +
  'Its terms: “freely available for research”. The files come from the GitHub repository wmattelaer/Thesis.'
