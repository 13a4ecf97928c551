export { contestantInput } from './contestant-input.js'
export { faultOf } from './judge.js'
