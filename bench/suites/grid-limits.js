/** What a world of up to `side` × `side` cells may cost to set up and to keep. */
export const GRID_LIMITS = [
  { contestant: 'wayfolk', side: 512, measure: 'setUpMs', atMost: 20 },
  { contestant: 'wayfolk', side: 512, measure: 'megabytes', atMost: 8 },
  { contestant: 'wayfolk prepared', side: 512, measure: 'setUpMs', atMost: 2000 },
  { contestant: 'wayfolk prepared', side: 512, measure: 'megabytes', atMost: 64 },
  { contestant: 'wayfolk prepared', side: 1024, measure: 'setUpMs', atMost: 10_000 },
]
