/** Of a real arm's tip, in metres a second. It starts at the first. */
export const SPEEDS = [0.05, 0.1, 0.15]

/** How often whoever watches a real arm must show that they are there. */
export const ATTEND_MS = 50
