import { findRoute, World } from './library.js'

export const setUp = (matrices) => ({
  wayfolk: {
    find: ({ mapIndex, from, to }) => findRoute(World.fromMatrix(matrices[mapIndex]), from, to),
    read: ({ points, cost }) => ({ points, claimedCost: cost }),
  },
})
