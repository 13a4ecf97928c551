/** The steps of the R2 sequence, whose points spread evenly and never fall in step with a maze's grid. */
export const R2_STEP = { x: 0.7548776662466927, y: 0.5698402909980532 } as const

/** A number from 0 to 1 for each whole number. By the golden ratio, those of any run of numbers are spread evenly. */
export const spreadShare = (index: number): number => (index * 0.618034) % 1
