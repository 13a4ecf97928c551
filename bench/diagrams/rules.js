export { faultOf } from '../small-maps/rules.js'

export const contestantInput = (maps) => maps.map(({ costs: _, ...diagram }) => diagram)
