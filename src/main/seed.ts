export const DEFAULT_SEED = 1
/** The generator's state has 32 bits: larger seeds would repeat smaller ones. */
export const MAX_SEED = 2 ** 32 - 1
