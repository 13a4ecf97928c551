/**
 * By suite: the figures that were fitted to the data that judges them, and what was fitted. Such a figure shows that the
 * model can match that data, and not how well it does on other data.
 */
const FITTED = {
  learning: [[/./, "Memory's constants"]],
  walks: [[/./, "The line's constants"]],
  pedestrians: [[/./, "The gait's constants"]],
  'plan-reading': [
    [/^R3D plans/, 'The reader, to two thirds'],
    [/^The held-out third/, 'One fix, after 56 of 57'],
    [/^(Plans of other kinds|Maze pictures|Numbered rooms)/, 'The reader'],
  ],
  swarm: [[/in which all arrive$/, "The agents' rules"]],
}

export const whatWasFitted = (suite, label) => FITTED[suite]?.find(([labels]) => labels.test(label))?.[1] ?? ''
