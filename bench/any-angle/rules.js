export { contestantInput } from '../grid/contestant-input.js'
export { excessOf, faultOf } from './judge.js'
