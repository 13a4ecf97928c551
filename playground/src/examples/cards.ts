/** By the name that links use. They stand apart from the examples, so that the page need not load the library. */
export const EXAMPLE_CARDS = {
  level: { title: 'Game level', summary: 'Roads and forest' },
  platforms: { title: 'Side view', summary: 'Jumps and ladders' },
  office: { title: 'Office', summary: 'Two floors, stairs' },
  'round-maze': { title: 'Round maze', summary: 'For the swarm' },
  plan: { title: 'Floor plan', summary: 'A picture with doors' },
  hall: { title: 'Hall', summary: 'Room for thousands' },
  valley: { title: 'Valley', summary: 'Things to gather' },
  'turned-maze': { title: 'Turned maze', summary: 'Polygons, not cells' },
  board: { title: 'Hex board', summary: 'Six neighbors a cell' },
}

export type ExampleName = keyof typeof EXAMPLE_CARDS
