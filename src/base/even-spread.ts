/** The steps of the R2 sequence, whose points spread evenly and never fall in step with a maze's grid. */
export const R2_STEP = { x: 0.7548776662466927, y: 0.5698402909980532 } as const
